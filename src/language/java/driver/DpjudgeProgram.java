import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Map;

/** One run of a whole program: a class loader, streams and a group of threads of its own. */
final class DpjudgeProgram extends ThreadGroup implements Runnable {
    private static final Class<?>[] PARAMETERS = {String[].class};
    private static volatile DpjudgeProgram current;
    private static boolean once;

    private final Method main;
    private final String[] arguments;
    private final PrintStream out = System.out;
    private volatile int status;
    private volatile Throwable failure;

    private DpjudgeProgram(Method main, String[] arguments) {
        super("submission");
        this.main = main;
        this.arguments = arguments;
    }

    /** Arguments: mode, classes, and then those of a program that runs once. */
    static void serve(Map<String, byte[]> classes, String[] arguments) throws Exception {
        once = arguments[0].equals("once");
        String[] given = Arrays.copyOfRange(arguments, 2, arguments.length);
        String owner = findMain(classes);
        if (!once) {
            Dpjudge.reply(Dpjudge.READY, 0, "");
        }
        while (true) {
            if (!once) {
                int[] words = Dpjudge.receive(Dpjudge.receive(3)[2]);
                given = words.length == 0 ? new String[0] : new String[] {Integer.toUnsignedString(words[0])};
                System.setIn(new BufferedInputStream(Dpjudge.input()));
                System.setOut(new PrintStream(new BufferedOutputStream(Dpjudge.output())));
            }
            Method main = new Dpjudge.Loader(classes).loadClass(owner).getDeclaredMethod("main", PARAMETERS);
            main.setAccessible(true);
            current = new DpjudgeProgram(main, given);
            current.runToEnd();
        }
    }

    /** Ends the output of the program that is running, if there is one. */
    static void end(int status) {
        if (once) {
            System.exit(status);
        } else if (current != null) {
            current.status = current.status == 0 ? status : current.status;
            current.out.close();
        }
    }

    /** A judge runs the file's public class. Failing that it is Main, and then the first that has a main. */
    private static String findMain(Map<String, byte[]> classes) throws Exception {
        ClassLoader loader = new Dpjudge.Loader(classes);
        String found = null;
        int best = -1;
        for (String name : classes.keySet()) {
            Class<?> type = loader.loadClass(name);
            int rank = type.getEnclosingClass() != null ? 0 : Modifier.isPublic(type.getModifiers()) ? 4 : 2;
            rank += type.getSimpleName().equals("Main") ? 1 : 0;
            for (Method method : type.getDeclaredMethods()) {
                boolean isMain = method.getName().equals("main") && Modifier.isStatic(method.getModifiers());
                if (isMain && Arrays.equals(method.getParameterTypes(), PARAMETERS) && rank > best) {
                    found = name;
                    best = rank;
                }
            }
        }
        if (found == null) {
            Dpjudge.reply(Dpjudge.REJECTED, 0, "no class has a static main method");
            System.exit(1);
        }
        return found;
    }

    @Override
    public void run() {
        try {
            main.invoke(null, (Object) arguments);
        } catch (Throwable error) {
            uncaughtException(Thread.currentThread(), error);
        }
    }

    @Override
    public void uncaughtException(Thread thread, Throwable error) {
        if (failure == null && !(Dpjudge.unwrap(error) instanceof Dpjudge.Exit)) {
            failure = error;
        }
    }

    private void runToEnd() throws Exception {
        Thread waited = new Thread(this, this, "main");
        waited.start();
        while (waited != null) {
            waited.join();
            waited = null;
            Thread[] living = new Thread[activeCount() + 1];
            for (int index = enumerate(living) - 1; index >= 0; index--) {
                waited = living[index].isDaemon() ? waited : living[index];
            }
        }
        // What it printed must come before the reply, or it would be taken for the next case's.
        out.flush();
        if (failure != null) {
            Dpjudge.report(failure);
        }
        end(0);
        if (failure == null) {
            Dpjudge.reply(Dpjudge.EXITED, status & 0xff, "");
        }
    }
}
