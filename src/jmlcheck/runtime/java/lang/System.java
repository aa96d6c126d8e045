package java.lang;

import java.io.PrintStream;
import java.util.Properties;
import jmlcheck.vm.Clock;
import jmlcheck.vm.Refusal;
import jmlcheck.vm.Vm;

/** Output, array copies and exit. Whatever would read the real machine is refused. */
public final class System {
    public static final PrintStream out = PrintStream.console();
    public static final PrintStream err = PrintStream.console();

    private System() {}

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
        if (object == null) {
            return 0;
        }
        Vm.assumption("Identity hashes are fixed, and no two live objects share one.");
        return Vm.identity(object);
    }

    public static void exit(int status) {
        if (status == 0) {
            Vm.halt();
        } else {
            Vm.failAssertion("System.exit(" + status + ")");
        }
    }

    public static String lineSeparator() {
        return "\n";
    }

    public static void gc() {}

    @SuppressWarnings("removal")
    public static SecurityManager getSecurityManager() {
        return null;
    }

    public static long currentTimeMillis() {
        return Clock.currentTimeMillis();
    }

    public static long nanoTime() {
        return Clock.nanoTime();
    }

    public static String getProperty(String key) {
        throw Refusal.of("reading a system property (System.getProperty of " + key + ")");
    }

    public static String getProperty(String key, String fallback) {
        return getProperty(key);
    }

    public static Properties getProperties() {
        throw Refusal.of("reading system properties (System.getProperties)");
    }

    public static String getenv(String name) {
        throw Refusal.of("reading the environment (System.getenv of " + name + ")");
    }
}
