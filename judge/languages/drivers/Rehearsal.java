import java.io.*;
import java.math.BigInteger;
import java.util.*;
import java.util.stream.*;

/** Uses what contest programs use, so that the JVM lists those classes for its archive. */
public class Rehearsal {
    public static void main(String[] arguments) throws Exception {
        Scanner scanner = new Scanner(new ByteArrayInputStream("1 2 1.5 a\nb\n".getBytes()));
        PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)));
        out.printf("%d %d %.3f %s%n", scanner.nextInt(), scanner.nextLong(), scanner.nextDouble(), scanner.next());
        out.println(scanner.nextLine() + new BufferedReader(new InputStreamReader(System.in)).readLine());
        out.println(new StringTokenizer("a b").nextToken() + new StreamTokenizer(new StringReader("1")).nextToken());
        List<Integer> numbers = Arrays.stream("2 1".split("\\s+")).map(Integer::parseInt).collect(Collectors.toList());
        numbers.sort(Comparator.comparingInt(number -> -number));
        numbers.sort((first, second) -> first - second);
        int[] sorted = numbers.stream().mapToInt(number -> number).sorted().toArray();
        out.println(IntStream.of(sorted).boxed().map(String::valueOf).collect(Collectors.joining(" ")));
        out.println(Arrays.asList(new PriorityQueue<>(numbers), new TreeSet<>(numbers), new LinkedList<>(numbers)));
        out.println(new ArrayDeque<>(numbers).poll() + new HashMap<Integer, Integer>().merge(1, 1, Integer::sum));
        out.println(BigInteger.TEN.pow(30).add(BigInteger.valueOf(new Random().nextInt())));
        out.println(Rehearsal.class.getDeclaredConstructor().newInstance());
        out.flush();
    }
}
