import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;

/** The worker's side of the protocol. Usage: Dpjudge compile|function|program|once CLASSES ... */
public final class Dpjudge {
    static final int READY = 0;
    static final int ANSWERS = 1;
    static final int MALFORMED = 2;
    static final int CRASH = 3;
    static final int STACK_OVERFLOW = 4;
    static final int MEMORY = 5;
    static final int REJECTED = 6;
    static final int EXITED = 7;
    static final int STARTED = 8;
    static final int COUNTS = 10;
    static final String SOURCE_NAME = "Submission.java";

    private static final int MAGIC = 0x44504a00;
    private static final int[] STEPS = new int[setting("DPJUDGE_BLOCKS")];
    private static final int MOST_STEPS = setting("DPJUDGE_MOST_STEPS");
    private static DataInputStream requests;
    private static OutputStream replies;

    private Dpjudge() {
    }

    /** Runs until the harness closes the channel. */
    public static void main(String[] arguments) throws Exception {
        requests = new DataInputStream(new FileInputStream("/dev/fd/3"));
        replies = new FileOutputStream("/dev/fd/4");
        try {
            if (arguments[0].equals("compile")) {
                DpjudgeCompiler.serve();
                return;
            }
            reply(STARTED, 0, "");
            if (arguments[0].equals("function")) {
                Runtime.getRuntime().addShutdownHook(new ExitWatch());
                DpjudgeFunction.serve(new Loader(readClasses(arguments[1])), arguments);
            } else {
                DpjudgeProgram.serve(readClasses(arguments[1]), arguments);
            }
        } catch (EOFException closed) {
            Runtime.getRuntime().halt(0);
        } catch (Throwable error) {
            report(error);
            Runtime.getRuntime().halt(1);
        }
    }

    /** A program that is run many times in one process is compiled to call this in place of System.exit. */
    public static void exit(int status) {
        DpjudgeProgram.end(status);
        throw new Exit();
    }

    /** A copy with counters calls this as it enters each block. */
    public static void tick(int block) {
        if (++STEPS[block] > MOST_STEPS) {
            throw new Error("out of steps");
        }
    }

    private static int setting(String name) {
        return Integer.parseInt(System.getenv().getOrDefault(name, "0"));
    }

    /** Programs close their streams, and the descriptors must outlive them. */
    public static FileInputStream input() {
        return new FileInputStream(FileDescriptor.in) {
            @Override
            public void close() {
            }
        };
    }

    public static FileOutputStream output() {
        return new FileOutputStream(FileDescriptor.out) {
            @Override
            public void close() {
            }
        };
    }

    static int[] receive(int count) throws IOException {
        byte[] bytes = new byte[4 * count];
        requests.readFully(bytes);
        IntBuffer view = ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder()).asIntBuffer();
        int[] words = new int[count];
        view.get(words);
        return words;
    }

    static void reply(int tag, int count, byte[] payload) throws IOException {
        if (STEPS.length > 0 && tag != READY && tag != STARTED && tag != COUNTS) {
            ByteBuffer counts = ByteBuffer.allocate(4 * STEPS.length).order(ByteOrder.nativeOrder());
            counts.asIntBuffer().put(STEPS);
            Arrays.fill(STEPS, 0);
            reply(COUNTS, 0, counts.array());
        }
        ByteBuffer frame = ByteBuffer.allocate(12 + payload.length).order(ByteOrder.nativeOrder());
        replies.write(frame.putInt(MAGIC + tag).putInt(count).putInt(payload.length).put(payload).array());
    }

    static void reply(int tag, int count, String text) throws IOException {
        reply(tag, count, text.getBytes(StandardCharsets.UTF_8));
    }

    static Throwable unwrap(Throwable thrown) {
        Throwable error = thrown;
        while (error instanceof InvocationTargetException || error instanceof ExceptionInInitializerError) {
            error = error.getCause();
        }
        return error;
    }

    static void report(Throwable thrown) throws IOException {
        Throwable error = unwrap(thrown);
        int tag = error instanceof StackOverflowError ? STACK_OVERFLOW : CRASH;
        reply(error instanceof OutOfMemoryError ? MEMORY : tag, innermostLine(error.getStackTrace()), error.toString());
    }

    /** The submission's line in a trace, or 0. */
    private static int innermostLine(StackTraceElement[] trace) {
        for (StackTraceElement frame : trace) {
            if (SOURCE_NAME.equals(frame.getFileName()) && frame.getLineNumber() > 0) {
                return frame.getLineNumber();
            }
        }
        return 0;
    }

    private static Map<String, byte[]> readClasses(String path) throws IOException {
        Map<String, byte[]> classes = new LinkedHashMap<>();
        try (FileInputStream file = new FileInputStream(path)) {
            DataInputStream data = new DataInputStream(new ByteArrayInputStream(file.readAllBytes()));
            while (data.available() > 0) {
                classes.put(data.readUTF(), data.readNBytes(data.readInt()));
            }
        }
        return classes;
    }

    /** Unwinds a submission that has asked to exit. */
    static final class Exit extends Error {
        private static final long serialVersionUID = 1;
    }

    /** Says where a function called System.exit. */
    private static final class ExitWatch extends Thread {
        private final Thread caller = currentThread();

        @Override
        public void run() {
            System.err.println("dpjudge: exit on line " + innermostLine(caller.getStackTrace()));
        }
    }

    /** Each loader has its own copy of the submission's static fields. */
    static final class Loader extends ClassLoader {
        private final Map<String, byte[]> classes;

        Loader(Map<String, byte[]> classes) {
            this.classes = classes;
        }

        /** The class with this name, in whatever package the submission is. */
        Class<?> named(String name) throws ClassNotFoundException {
            for (String full : classes.keySet()) {
                if (full.equals(name) || full.endsWith("." + name)) {
                    return Class.forName(full, true, this);
                }
            }
            throw new ClassNotFoundException(name);
        }

        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            byte[] code = classes.get(name);
            if (code == null) {
                return super.loadClass(name, resolve);
            }
            Class<?> loaded = findLoadedClass(name);
            return loaded == null ? defineClass(name, code, 0, code.length) : loaded;
        }
    }
}
