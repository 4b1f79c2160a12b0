import java.io.*;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.util.*;

/**
 * The screening server for the JVM: docs/screening.md has the protocol.
 *
 * <p>Its arguments are the output's descriptor, the starting class, and that class's arguments. The
 * classes in own/ are loaded anew for each case, and those in shared/ once. They have been patched
 * to use this class's public members in place of the library's. It has no timer: the judge kills
 * it if a case is slow.
 */
public final class ScreenServer {
    private static final byte FINISHED = 0, CRASHED = 1;
    private static final int LONGEST_OUTPUT = 1 << 20;

    /** In place of FileDescriptor.in and FileDescriptor.out, which a solution may close. */
    public static FileDescriptor in, out;

    /** In place of System.exit. What the solution writes while it unwinds no longer counts. */
    public static void exit(int status) {
        end(status == 0 ? FINISHED : CRASHED);
        throw new Exit();
    }

    /** In place of Class.forName, so that a shared class finds the classes of this case. */
    public static Class<?> forName(String name) throws ClassNotFoundException {
        return Class.forName(name, true, Thread.currentThread().getContextClassLoader());
    }

    private static final class Exit extends Error {
        Exit() {
            super(null, null, false, false);
        }
    }

    private static final class Loader extends ClassLoader {
        private final Map<String, byte[]> classes;

        Loader(Map<String, byte[]> classes, ClassLoader parent) {
            super(parent);
            this.classes = classes;
        }

        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            byte[] code = classes.get(name);
            if (code == null) return getParent().loadClass(name);
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, code, 0, code.length);
        }
    }

    private static final ThreadGroup THREADS = new ThreadGroup("main") {
        @Override
        public void uncaughtException(Thread thread, Throwable error) {
            end(CRASHED);
        }
    };
    private static final Locale LOCALE = Locale.getDefault();
    private static final Properties PROPERTIES = (Properties) System.getProperties().clone();

    private static RandomAccessFile input, output;
    private static Map<String, byte[]> ownClasses;
    private static ClassLoader sharedLoader;
    private static boolean isolated = true; // false once a solution's thread has outlived its case
    private static volatile ByteBuffer reply; // null until the case has ended

    public static void main(String[] arguments) throws Exception {
        input = new RandomAccessFile("/dev/fd/0", "rw");
        output = new RandomAccessFile("/dev/fd/" + arguments[0], "rw");
        ownClasses = readClasses("own");
        sharedLoader = new Loader(readClasses("shared"), ScreenServer.class.getClassLoader());
        DataInputStream requests = new DataInputStream(new FileInputStream("requests"));
        OutputStream replies = new FileOutputStream("replies", true), done = new FileOutputStream("done");
        while (true) {
            done.write(isolated ? '.' : '!');
            ByteBuffer header = read(requests, 12), batch = read(requests, header.getInt(0));
            long deadline = nowMs() + header.getInt(8);
            // A thread for each case would double its cost. One for all would keep their thread-locals.
            Thread thread = new Thread(THREADS, () -> runBatch(arguments, batch, deadline, replies));
            thread.start();
            thread.join();
        }
    }

    private static void runBatch(String[] arguments, ByteBuffer batch, long deadline, OutputStream replies) {
        try {
            do {
                byte[] data = new byte[batch.getInt()];
                batch.get(data);
                runCase(arguments, data);
                replies.write(reply.array());
                isolated = otherThreads().isEmpty();
                if (!isolated && reply.get(0) != FINISHED) Runtime.getRuntime().halt(1); // to be restarted
            } while (batch.hasRemaining() && isolated && nowMs() < deadline);
        } catch (Throwable error) {
            Runtime.getRuntime().halt(1);
        }
    }

    /** Leaves the result in `reply`. */
    private static void runCase(String[] arguments, byte[] data) throws Exception {
        input.seek(0);
        input.write(data);
        input.setLength(data.length);
        input.seek(0);
        output.setLength(0);
        reply = null;
        String stdoutPath = arguments[0].equals("1") ? "/dev/fd/1" : "/dev/null";
        try (FileInputStream stdin = new FileInputStream("/dev/fd/0");
                FileOutputStream stdout = new FileOutputStream(stdoutPath, true)) {
            resetLibrary(stdin, stdout);
            resetThread();
            callMain(arguments);
            awaitOtherThreads();
            end(FINISHED);
        }
    }

    private static void resetThread() {
        Thread thread = Thread.currentThread();
        thread.setContextClassLoader(new Loader(ownClasses, sharedLoader));
        thread.setUncaughtExceptionHandler(null);
        if (thread.getPriority() != Thread.NORM_PRIORITY) thread.setPriority(Thread.NORM_PRIORITY);
        if (!thread.getName().equals("main")) thread.setName("main");
    }

    private static void resetLibrary(FileInputStream stdin, FileOutputStream stdout) throws IOException {
        in = stdin.getFD();
        out = stdout.getFD();
        System.setIn(new BufferedInputStream(stdin));
        System.setOut(new PrintStream(new BufferedOutputStream(stdout), true, "UTF-8"));
        System.setErr(new PrintStream(OutputStream.nullOutputStream()));
        Locale.setDefault(LOCALE);
        Thread.setDefaultUncaughtExceptionHandler(null);
        if (!PROPERTIES.equals(System.getProperties())) System.setProperties((Properties) PROPERTIES.clone());
    }

    private static void callMain(String[] arguments) {
        try {
            Method main = forName(arguments[1]).getMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) Arrays.copyOfRange(arguments, 2, arguments.length));
        } catch (Throwable error) {
            end(CRASHED);
        }
    }

    /** Waits as the JVM does before it exits. */
    private static void awaitOtherThreads() throws InterruptedException {
        Thread.interrupted(); // clears the flag, in case the solution left it set
        while (true) {
            Thread awaited = null;
            for (Thread thread : otherThreads()) {
                if (!thread.isDaemon()) awaited = thread;
            }
            if (awaited == null) return;
            awaited.join();
        }
    }

    private static List<Thread> otherThreads() {
        Thread[] threads = new Thread[THREADS.activeCount() + 8];
        List<Thread> live = new ArrayList<>(Arrays.asList(threads).subList(0, THREADS.enumerate(threads)));
        live.remove(Thread.currentThread());
        return live;
    }

    /** Records how the case ended and what it has written, unless it has ended already. */
    private static synchronized void end(byte ending) {
        if (reply != null) return;
        try {
            int size = ending == FINISHED ? (int) Math.min(output.length(), LONGEST_OUTPUT) : 0;
            ByteBuffer made = ByteBuffer.allocate(5 + size).order(ByteOrder.nativeOrder());
            output.seek(0);
            output.readFully(made.put(ending).putInt(size).array(), 5, size);
            reply = made;
        } catch (IOException error) {
            Runtime.getRuntime().halt(1);
        }
    }

    private static Map<String, byte[]> readClasses(String folder) throws IOException {
        Map<String, byte[]> classes = new HashMap<>();
        File[] files = new File(folder).listFiles();
        for (File file : files == null ? new File[0] : files) {
            classes.put(file.getName().replaceFirst("\\.class$", ""), Files.readAllBytes(file.toPath()));
        }
        return classes;
    }

    private static ByteBuffer read(DataInputStream requests, int size) throws IOException {
        byte[] data = new byte[size];
        requests.readFully(data);
        return ByteBuffer.wrap(data).order(ByteOrder.nativeOrder());
    }

    private static long nowMs() {
        return System.nanoTime() / 1_000_000;
    }
}
