package java.lang;

import jmlcheck.vm.Vm;

/** What becomes of an exception that ends a thread. It is also the handler of a thread with none. */
final class Uncaught implements Thread.UncaughtExceptionHandler {
    static final Uncaught FALLBACK = new Uncaught();

    private Uncaught() {}

    static void dispatch(Thread thread, Throwable thrown) {
        Thread.UncaughtExceptionHandler handler = thread.getUncaughtExceptionHandler();
        if (handler == FALLBACK) {
            handler = Thread.getDefaultUncaughtExceptionHandler();
        }
        if (handler == null) {
            report(thrown);
            return;
        }
        try {
            handler.uncaughtException(thread, thrown);
        } catch (Throwable ignored) {
            // Java ignores what a handler throws.
        }
    }

    /** Reached only when a handler of the user's passes the exception on. */
    @Override
    public void uncaughtException(Thread thread, Throwable thrown) {
        Thread.UncaughtExceptionHandler handler = Thread.getDefaultUncaughtExceptionHandler();
        if (handler == null) {
            thrown.printStackTrace();
        } else {
            handler.uncaughtException(thread, thrown);
        }
    }

    private static void report(Throwable thrown) {
        // The thread has failed already, so no other may get in while the report is put together.
        Vm.beginAtomic();
        int line = thrown.line;
        String description = thrown.getClass().getName();
        try {
            Throwable root = thrown;
            for (int depth = 0; depth < Throwable.LONGEST_CHAIN; depth++) {
                Throwable cause = root.getCause();
                if (cause == null) {
                    break;
                }
                root = cause;
                line = root.line == 0 ? line : root.line;
            }
            description = describe(thrown, root);
        } catch (Throwable ignored) {
            // The user's getCause or toString threw. The class's name will have to do.
        }
        Vm.uncaught(line, description);
    }

    private static String describe(Throwable thrown, Throwable root) {
        String outer = String.valueOf(thrown.toString());
        if (root == thrown) {
            return outer;
        }
        String inner = String.valueOf(root.toString());
        return outer.endsWith(inner) ? outer : outer + ", caused by " + inner;
    }
}
