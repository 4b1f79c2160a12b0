import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;

/**
 * Calls a pasted Java method: JSON arguments on stdin, one JSON result on descriptor 3.
 * Or it performs a script, as docs/drivers.md describes.
 *
 * <p>Names such as List and Array are spelled in full, because a solution may declare its own.
 */
public final class JudgeDriver {
    private static final int RESULT_DESCRIPTOR = 3;
    private static final int MOST_NODES = 4_000_000;

    private Class<?> owner;
    private final String function;
    private final java.util.Map<String, java.lang.reflect.Method> methods = new java.util.HashMap<>();
    private final StringBuilder replies = new StringBuilder();
    private int lastReply; // where it starts
    private String input; // the line that is being read
    private int at;
    private com.sun.management.OperatingSystemMXBean clock; // null unless reading is timed
    private long readingNanos;
    private Object object; // of a design problem
    // The table of nodes. While there is none, its type is null.
    private Class<?> nodeType;
    private java.lang.reflect.Field[] nodeFields;
    private final java.util.List<Object> nodes = new java.util.ArrayList<>();
    private final java.util.Map<Object, Integer> numbers = new java.util.IdentityHashMap<>();

    private JudgeDriver(String function) {
        this.function = function;
    }

    public static void main(String[] names) throws Throwable {
        JudgeDriver driver = new JudgeDriver(names[1]);
        String[] lines = driver.inputLines();
        driver.owner = Class.forName(names[0]);
        try {
            if (lines.length > 0 && lines[0].startsWith("#")) driver.perform(lines);
            else driver.callFunction(lines, false);
        } catch (java.lang.reflect.InvocationTargetException error) {
            throw error.getCause();
        } finally { // the replies so far show which step failed
            if (driver.clock != null) driver.replies.append("#read ").append(driver.readingNanos / 1000).append('\n');
            new FileOutputStream(resultDescriptor()).write(driver.replies.toString().getBytes("UTF-8"));
        }
        System.out.flush();
        System.exit(0); // without waiting for a thread pool that the code left open
    }

    private String[] inputLines() throws Exception {
        byte[] timed = "#timed\n".getBytes("UTF-8");
        byte[] start = System.in.readNBytes(timed.length);
        if (java.util.Arrays.equals(start, timed)) {
            // The quick clock is slow to load, and that time belongs to reading too.
            long before = ProcessHandle.current().info().totalCpuDuration().orElse(java.time.Duration.ZERO).toNanos();
            clock = (com.sun.management.OperatingSystemMXBean) java.lang.management.ManagementFactory.getOperatingSystemMXBean();
            readingNanos = -before;
            start = new byte[0];
        }
        byte[] input = new java.io.SequenceInputStream(new java.io.ByteArrayInputStream(start), System.in).readAllBytes();
        String text = new String(input, "UTF-8");
        String[] lines = text.isBlank() ? new String[0] : text.split("\n");
        readingNanos += cpuNanos();
        return lines;
    }

    private long cpuNanos() {
        return clock == null ? 0 : clock.getProcessCpuTime();
    }

    private void perform(String[] lines) throws Exception {
        for (int next = 0; next < lines.length; ) {
            String[] words = lines[next++].split(" ");
            String step = words[0];
            int count = step.equals("#dump") ? 0 : Integer.parseInt(words[step.equals("#nodes") ? 2 : words.length - 1]);
            String[] given = java.util.Arrays.copyOfRange(lines, next, next += count);
            java.util.Arrays.fill(lines, next - count, next, null);
            if (step.equals("#nodes")) makeTable(words, given);
            else if (step.equals("#dump")) dumpTable();
            else if (step.equals("#new")) construct(given);
            else if (step.equals("#call")) callMethod(words[1], given);
            else callFunction(given, step.equals("#prefix"));
        }
    }

    private void callFunction(String[] given, boolean withPrefix) throws Exception {
        java.lang.reflect.Method method = find(owner, function, given.length);
        java.lang.reflect.Type[] types = method.getGenericParameterTypes();
        Object[] values = arguments(types, given);
        boolean isStatic = java.lang.reflect.Modifier.isStatic(method.getModifiers());
        Object result = method.invoke(isStatic ? null : create(owner), values);
        if (method.getReturnType() == void.class && given.length > 0) reply(values[0], types[0]);
        else reply(result, method.getGenericReturnType());
        if (withPrefix) reply(values[0], types[0]);
    }

    private void construct(String[] given) throws Exception {
        java.lang.reflect.Constructor<?> found = null;
        for (java.lang.reflect.Constructor<?> each : owner.getDeclaredConstructors()) {
            if (each.getParameterCount() != given.length) continue;
            if (found == null || java.lang.reflect.Modifier.isPublic(each.getModifiers())) found = each;
        }
        if (found == null) {
            throw new IllegalArgumentException("no constructor takes the case's " + given.length + " arguments");
        }
        found.setAccessible(true);
        object = found.newInstance(arguments(found.getGenericParameterTypes(), given));
        reply(null, void.class);
    }

    private void callMethod(String name, String[] given) throws Exception {
        java.lang.reflect.Method method = methods.get(name);
        if (method == null || method.getParameterCount() != given.length) {
            methods.put(name, method = find(owner, name, given.length));
        }
        reply(method.invoke(object, arguments(method.getGenericParameterTypes(), given)), method.getGenericReturnType());
    }

    private Object[] arguments(java.lang.reflect.Type[] types, String[] given) throws Exception {
        readingNanos -= cpuNanos();
        Object[] values = new Object[given.length];
        for (int place = 0; place < given.length; place++) {
            input = given[place].equals("$") ? replies.substring(lastReply) : given[place];
            at = 0;
            values[place] = read(types[place]);
            input = given[place] = null; // the text is to take none of the solution's memory
        }
        readingNanos += cpuNanos();
        return values;
    }

    private void reply(Object value, java.lang.reflect.Type type) throws Exception {
        lastReply = replies.length();
        write(value, nodeType == null && type.getTypeName().contains("Node") ? "[]" : "null", replies);
        replies.append('\n');
    }

    private void makeTable(String[] words, String[] rows) throws Exception {
        readingNanos -= cpuNanos();
        for (java.lang.reflect.Method method : owner.getDeclaredMethods()) {
            if (method.getReturnType().getSimpleName().equals(words[1])) nodeType = method.getReturnType();
            for (Class<?> type : method.getParameterTypes()) {
                if (type.getSimpleName().equals(words[1])) nodeType = type;
            }
        }
        if (nodeType == null) nodeType = Class.forName(words[1]);
        nodeFields = new java.lang.reflect.Field[words.length - 3];
        for (int place = 3; place < words.length; place++) nodeFields[place - 3] = field(nodeType, words[place]);
        for (int number = 0; number < rows.length; number++) numberOf(create(nodeType));
        for (int number = 0; number < rows.length; number++) {
            input = rows[number];
            at = 0;
            for (java.lang.reflect.Field field : nodeFields) {
                at++; // past the bracket or the comma
                field.set(nodes.get(number), read(field.getGenericType()));
            }
        }
        readingNanos += cpuNanos();
    }

    private int numberOf(Object node) {
        if (numbers.putIfAbsent(node, nodes.size()) == null) nodes.add(node);
        return numbers.get(node);
    }

    private void dumpTable() throws Exception {
        replies.append('[');
        for (int number = 0; number < nodes.size(); number++) {
            Object[] row = new Object[nodeFields.length];
            for (int place = 0; place < row.length; place++) row[place] = nodeFields[place].get(nodes.get(number));
            write(row, "null", replies.append(number > 0 ? "," : ""));
        }
        replies.append("]\n");
        nodeType = null;
        nodes.clear();
        numbers.clear();
    }

    private static java.lang.reflect.Method find(Class<?> owner, String name, int count) {
        java.lang.reflect.Method found = null;
        for (java.lang.reflect.Method method : owner.getDeclaredMethods()) {
            if (!method.getName().equals(name) || method.getParameterCount() != count) continue;
            if (found == null || java.lang.reflect.Modifier.isPublic(method.getModifiers())) found = method;
        }
        if (found == null) {
            throw new IllegalArgumentException(name + " does not take the case's " + count + " arguments");
        }
        found.setAccessible(true);
        return found;
    }

    /** Java has no public way to name an inherited descriptor, and --add-opens slows every start. */
    private static FileDescriptor resultDescriptor() throws Exception {
        Class<?> type = Class.forName("sun.misc.Unsafe");
        Object unsafe = field(type, "theUnsafe").get(null);
        Object offset = type.getMethod("objectFieldOffset", java.lang.reflect.Field.class)
                .invoke(unsafe, FileDescriptor.class.getDeclaredField("fd"));
        FileDescriptor descriptor = new FileDescriptor();
        type.getMethod("putInt", Object.class, long.class, int.class)
                .invoke(unsafe, descriptor, offset, RESULT_DESCRIPTOR);
        return descriptor;
    }

    private static java.lang.reflect.Field field(Class<?> type, String name) throws Exception {
        java.lang.reflect.Field field = type.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    /** By the constructor with the fewest parameters, each given zero or null. */
    private static Object create(Class<?> type) throws Exception {
        java.lang.reflect.Constructor<?> simplest = null;
        for (java.lang.reflect.Constructor<?> each : type.getDeclaredConstructors()) {
            if (simplest == null || each.getParameterCount() < simplest.getParameterCount()) simplest = each;
        }
        Class<?>[] types = simplest.getParameterTypes();
        Object[] blanks = new Object[types.length];
        for (int place = 0; place < types.length; place++) {
            blanks[place] = java.lang.reflect.Array.get(java.lang.reflect.Array.newInstance(types[place], 1), 0);
        }
        simplest.setAccessible(true);
        return simplest.newInstance(blanks);
    }

    /** The fields that lead on from a node; none if the class is no node. */
    private static java.lang.reflect.Field[] links(Class<?> type) throws Exception {
        if (type.getName().endsWith("ListNode")) return new java.lang.reflect.Field[] {field(type, "next")};
        if (!type.getName().endsWith("TreeNode")) return new java.lang.reflect.Field[0];
        return new java.lang.reflect.Field[] {field(type, "left"), field(type, "right")};
    }

    private boolean take(String word) {
        while (at < input.length() && input.charAt(at) <= ' ') at++;
        boolean found = input.startsWith(word, at);
        if (found) at += word.length();
        return found;
    }

    private IllegalArgumentException mismatch(java.lang.reflect.Type type, int start) {
        String found = input.substring(start, Math.min(start + 40, input.length())).split("\n")[0];
        return new IllegalArgumentException("the function takes " + type.getTypeName() + ", but the case has " + found);
    }

    private Object read(java.lang.reflect.Type type) throws Exception {
        java.lang.reflect.Type item = Object.class;
        if (type instanceof java.lang.reflect.WildcardType) { // as in Kotlin's lists of lists
            type = ((java.lang.reflect.WildcardType) type).getUpperBounds()[0];
        }
        if (type instanceof java.lang.reflect.ParameterizedType) {
            item = ((java.lang.reflect.ParameterizedType) type).getActualTypeArguments()[0];
            type = ((java.lang.reflect.ParameterizedType) type).getRawType();
        }
        Class<?> raw = type instanceof Class ? (Class<?>) type : Object.class;
        if (!raw.isPrimitive() && take("null")) return null;
        if (raw == nodeType) return nodes.get((Integer) readNumber(int.class));
        if (take("[")) return readSequence(raw, item);
        int start = at;
        Object value;
        try {
            value = take("\"") ? readString() : take("true") ? Boolean.TRUE : take("false") ? Boolean.FALSE : readNumber(raw);
        } catch (ArithmeticException | NumberFormatException error) {
            throw mismatch(raw, start);
        }
        if (raw == char.class || raw == Character.class) {
            if (value instanceof String && ((String) value).length() == 1) return ((String) value).charAt(0);
            throw mismatch(raw, start);
        }
        if (raw == boolean.class ? value instanceof Boolean : raw.isPrimitive() ? value instanceof Number : raw.isInstance(value)) {
            return value;
        }
        throw mismatch(raw, start);
    }

    private Object readSequence(Class<?> raw, java.lang.reflect.Type item) throws Exception {
        int start = at - 1;
        java.lang.reflect.Field[] links = links(raw);
        java.util.List<Object> items = raw == java.util.LinkedList.class ? new java.util.LinkedList<>() : new java.util.ArrayList<>();
        if (!take("]")) {
            do items.add(links.length > 0 ? readNode(raw) : read(raw.isArray() ? raw.getComponentType() : item));
            while (take(","));
            take("]");
        }
        if (links.length > 0) {
            int taken = 1;
            for (Object node : items) {
                for (java.lang.reflect.Field link : links) {
                    if (node != null && taken < items.size()) link.set(node, items.get(taken++));
                }
            }
            return items.isEmpty() ? null : items.get(0);
        }
        if (raw.isArray()) {
            Object array = java.lang.reflect.Array.newInstance(raw.getComponentType(), items.size());
            for (int place = 0; place < items.size(); place++) java.lang.reflect.Array.set(array, place, items.get(place));
            return array;
        }
        if (items instanceof java.util.ArrayList) ((java.util.ArrayList<?>) items).trimToSize();
        if (raw.isInstance(items)) return items;
        if (raw.isAssignableFrom(java.util.LinkedHashSet.class)) return new java.util.LinkedHashSet<>(items);
        throw mismatch(raw, start);
    }

    private Object readNode(Class<?> type) throws Exception {
        if (take("null")) return null;
        Object node = create(type);
        java.lang.reflect.Field value = field(type, "val");
        value.set(node, read(value.getType()));
        return node;
    }

    private Object readNumber(Class<?> raw) {
        int start = at;
        while (at < input.length() && "+-.eE0123456789".indexOf(input.charAt(at)) >= 0) at++;
        String digits = input.substring(start, at);
        if (raw == double.class || raw == Double.class) return Double.valueOf(digits);
        if (raw == float.class || raw == Float.class) return Float.valueOf(digits);
        BigDecimal number = new BigDecimal(digits);
        if (raw == int.class || raw == Integer.class) return number.intValueExact();
        if (raw == long.class || raw == Long.class) return number.longValueExact();
        if (raw == short.class || raw == Short.class) return number.shortValueExact();
        if (raw == byte.class || raw == Byte.class) return number.byteValueExact();
        return raw == BigInteger.class ? number.toBigIntegerExact() : number;
    }

    private String readString() {
        StringBuilder text = new StringBuilder();
        for (char letter; (letter = input.charAt(at++)) != '"'; text.append(letter)) {
            if (letter != '\\') continue;
            letter = input.charAt(at++);
            int place = "bfnrt".indexOf(letter);
            if (place >= 0) letter = "\b\f\n\r\t".charAt(place);
            else if (letter == 'u') letter = (char) Integer.parseInt(input.substring(at, at += 4), 16);
        }
        return text.toString();
    }

    private void write(Object value, String empty, StringBuilder json) throws Exception {
        if (value == null) {
            json.append(empty);
        } else if (nodeType != null && nodeType.isInstance(value)) {
            json.append(numberOf(value));
        } else if (value instanceof Number || value instanceof Boolean) {
            json.append(value);
        } else if (value instanceof CharSequence || value instanceof Character) {
            json.append('"');
            for (char letter : value.toString().toCharArray()) {
                if (letter >= ' ' && letter != '"' && letter != '\\' && !Character.isSurrogate(letter)) json.append(letter);
                else json.append("\\u").append(Integer.toHexString(0x10000 | letter), 1, 5);
            }
            json.append('"');
        } else if (value instanceof java.util.Collection) {
            write(((java.util.Collection<?>) value).toArray(), empty, json);
        } else if (value.getClass().isArray()) {
            json.append('[');
            for (int place = 0; place < java.lang.reflect.Array.getLength(value); place++) {
                write(java.lang.reflect.Array.get(value, place), empty, json.append(place > 0 ? "," : ""));
            }
            json.append(']');
        } else {
            write(nodeValues(value), "null", json);
        }
    }

    private static Object[] nodeValues(Object first) throws Exception {
        java.lang.reflect.Field[] links = links(first.getClass());
        if (links.length == 0) {
            throw new IllegalArgumentException("the returned " + first.getClass() + " has no JSON form");
        }
        java.util.List<Object> order = new java.util.ArrayList<>();
        order.add(first);
        int last = 0;
        for (int place = 0; place < order.size(); place++) {
            if (place > MOST_NODES) throw new IllegalStateException("the returned list or tree has a cycle");
            if (order.get(place) == null) continue;
            last = place;
            for (java.lang.reflect.Field link : links) order.add(link.get(order.get(place)));
        }
        java.lang.reflect.Field content = field(first.getClass(), "val");
        Object[] values = order.subList(0, last + 1).toArray();
        for (int place = 0; place <= last; place++) {
            if (values[place] != null) values[place] = content.get(values[place]);
        }
        return values;
    }
}
