package java.lang;

import java.io.Console;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.ref.Collector;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import jmlcheck.vm.Clock;
import jmlcheck.vm.Internal;
import jmlcheck.vm.Orders;
import jmlcheck.vm.Topics;
import jmlcheck.vm.Refusal;
import jmlcheck.vm.Vm;

/** The standard streams, array copies, exit and a fixed environment. Native libraries are left out. */
public final class System {
    // Reading one is no action until some path sets one.
    @Internal public static volatile InputStream in = new NoInput();
    @Internal public static volatile PrintStream out = PrintStream.console();
    @Internal public static volatile PrintStream err = PrintStream.console();

    private static final class NoInput extends InputStream {
        @Override
        public int read() {
            Vm.assumption("The standard input is empty.");
            return -1;
        }

        @Override
        public int available() {
            read();
            return 0;
        }
    }

    /** These change nothing. They let the models name the real classes. */
    public interface Logger_Patch {
        abstract class Level_Patch {
            public native int getSeverity();
        }
    }

    private System() {}

    public static void setIn(InputStream stream) {
        in = stream;
    }

    public static void setOut(PrintStream stream) {
        out = stream;
    }

    public static void setErr(PrintStream stream) {
        err = stream;
    }

    public static Console console() {
        Vm.assumption("There is no console.");
        return null;
    }

    /** Goes element by element, so that each access to a published array is an action. */
    public static void arraycopy(Object source, int from, Object target, int to, int length) {
        Class<?> sourceType = source.getClass();
        Class<?> targetType = target.getClass();
        boolean references = source instanceof Object[] && target instanceof Object[];
        if (!references && (sourceType != targetType || !sourceType.isArray())) {
            throw new ArrayStoreException("arraycopy: cannot copy from "
                    + sourceType.getTypeName() + " to " + targetType.getTypeName());
        }
        if ((from | to | length) < 0
                || length > Vm.slots(source) - from
                || length > Vm.slots(target) - to) {
            throw new ArrayIndexOutOfBoundsException(
                    "arraycopy: " + length + " elements from index " + from + " to index " + to);
        }
        int step = 1;
        if (source == target && from < to) {
            step = -1;
            from += length - 1;
            to += length - 1;
        }
        for (; length > 0; length--, from += step, to += step) {
            if (references) {
                Vm.setReference(target, to, Vm.getReference(source, from));
            } else {
                Vm.setBits(target, to, Vm.getBits(source, from));
            }
        }
    }

    public static int identityHashCode(Object object) {
        return object == null ? 0 : Orders.identityHashCode(object);
    }

    public static void exit(int status) {
        if (status == 0 && Vm.tracked(Topics.SHUTDOWN_HOOKS)) {
            ShutdownHooks.runAndHalt();
        }
        halt(status);
    }

    static void halt(int status) {
        if (status == 0) {
            if (Vm.tracked(Topics.TESTS)) {
                Vm.incomplete("System.exit(0) ends JUnit before the test has a result");
            }
            Vm.halt();
        } else {
            Vm.failAssertion("System.exit(" + status + ")");
        }
    }

    public static String lineSeparator() {
        return "\n";
    }

    public static void gc() {
        Collector.run();
    }

    public static void runFinalization() {}

    @SuppressWarnings("removal")
    public static SecurityManager getSecurityManager() {
        Vm.assumption("There is no security manager.");
        return null;
    }

    public static long currentTimeMillis() {
        return Clock.currentTimeMillis();
    }

    public static void loadLibrary(String name) {
        throw Refusal.of("the native library \"" + name + "\" (System.loadLibrary)");
    }

    public static long nanoTime() {
        return Clock.nanoTime();
    }

    public static String getProperty(String key) {
        return SystemProperties.get(key);
    }

    public static String getProperty(String key, String fallback) {
        String value = getProperty(key);
        return value == null ? fallback : value;
    }

    public static String setProperty(String key, String value) {
        return SystemProperties.put(key, Objects.requireNonNull(value));
    }

    public static String clearProperty(String key) {
        return SystemProperties.put(key, null);
    }

    public static Properties getProperties() {
        return SystemProperties.all();
    }

    public static void setProperties(Properties properties) {
        SystemProperties.replace(properties);
    }

    public static String getenv(String name) {
        return getenv().get(name);
    }

    public static Map<String, String> getenv() {
        Vm.assumption("No environment variable is set.");
        return Map.of();
    }

    public static Logger_Patch getLogger(String name) {
        return new PrintingLogger(name);
    }
}
