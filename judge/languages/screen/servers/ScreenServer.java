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
 * to use this class's public members in place of the library's.
 */
public final class ScreenServer {
    private static final byte FINISHED = 0, CRASHED = 1, TIMED_OUT = 2;
    private static final int LONGEST_OUTPUT = 1 << 20;
    private static final long UNWINDING_MS = 300;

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
    private static volatile ByteBuffer reply; // null until the case has ended

    public static void main(String[] arguments) throws Exception {
        input = new RandomAccessFile("/dev/fd/0", "rw");
        output = new RandomAccessFile("/dev/fd/" + arguments[0], "rw");
        ownClasses = readClasses("own");
        sharedLoader = new Loader(readClasses("shared"), ScreenServer.class.getClassLoader());
        DataInputStream requests = new DataInputStream(new FileInputStream("requests"));
        OutputStream replies = new FileOutputStream("replies", true), done = new FileOutputStream("done");
        boolean isolated = true;
        while (true) {
            done.write(isolated ? '.' : '!');
            ByteBuffer header = read(requests, 12), batch = read(requests, header.getInt());
            int timeoutMs = header.getInt();
            long deadline = nowMs() + header.getInt();
            do {
                byte[] data = new byte[batch.getInt()];
                batch.get(data);
                isolated = runCase(arguments, data, timeoutMs);
                replies.write(reply.array());
                if (!isolated && reply.get(0) != FINISHED) Runtime.getRuntime().halt(1); // to be restarted
            } while (batch.hasRemaining() && isolated && reply.get(0) != TIMED_OUT && nowMs() < deadline);
        }
    }

    /** Leaves the result in `reply`. Returns false if one of the solution's threads lives on. */
    private static boolean runCase(String[] arguments, byte[] data, int timeoutMs) throws Exception {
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
            Thread thread = new Thread(THREADS, () -> callMain(arguments), "main");
            thread.setContextClassLoader(new Loader(ownClasses, sharedLoader));
            thread.start();
            boolean inTime = awaitThreads(nowMs() + timeoutMs);
            end(inTime ? FINISHED : TIMED_OUT);
            return liveThreads().length == 0 || stopThreads();
        }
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

    /** Waits as the JVM does before it exits. Returns false if the deadline comes first. */
    private static boolean awaitThreads(long deadline) throws InterruptedException {
        while (true) {
            Thread awaited = null;
            for (Thread thread : liveThreads()) {
                if (!thread.isDaemon()) awaited = thread;
            }
            if (awaited == null) return true;
            long left = deadline - nowMs();
            if (left <= 0) return false;
            awaited.join(left);
        }
    }

    /** Returns whether they all ended. From Java 20 on, no thread can be stopped. */
    private static boolean stopThreads() throws InterruptedException {
        if (reply.get(0) == FINISHED) return false;
        try {
            for (Thread thread : liveThreads()) Thread.class.getMethod("stop").invoke(thread);
        } catch (ReflectiveOperationException error) {
            return false;
        }
        awaitThreads(nowMs() + UNWINDING_MS);
        return liveThreads().length == 0;
    }

    private static Thread[] liveThreads() {
        Thread[] threads = new Thread[THREADS.activeCount() + 8];
        return Arrays.copyOf(threads, THREADS.enumerate(threads));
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
