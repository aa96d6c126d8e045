package java.lang;

import java.lang.reflect.InaccessibleObjectException;
import jmlcheck.vm.Clock;
import jmlcheck.vm.Vm;

/** What becomes of an exception that ends a thread. */
public final class Uncaught {
    private Uncaught() {}

    static void dispatch(Thread thread, Throwable thrown) {
        Thread.UncaughtExceptionHandler handler = usersHandler(thread.getUncaughtExceptionHandler());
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

    /** A plain group only passes an exception on, to its parent and at last to the default. */
    private static Thread.UncaughtExceptionHandler usersHandler(Thread.UncaughtExceptionHandler first) {
        if (first == null) {
            return Thread.getDefaultUncaughtExceptionHandler();
        }
        return first.getClass() == ThreadGroup.class ? usersHandler(((ThreadGroup) first).getParent()) : first;
    }

    /** For a group. It is a violation if a subclass of ThreadGroup is all that the user has set. */
    static void passOn(ThreadGroup parent, Thread thread, Throwable thrown) {
        Thread.UncaughtExceptionHandler handler = usersHandler(parent);
        if (handler != null) {
            handler.uncaughtException(thread, thrown);
        } else if (thread == Vm.currentThread() && thread.getUncaughtExceptionHandler() instanceof ThreadGroup) {
            report(thrown);
        } else {
            thrown.printStackTrace();
        }
    }

    public static void report(Throwable thrown) {
        // The thread has failed already, so no other may get in while the report is put together.
        Vm.beginAtomic();
        Clock.excuseAfterJump(thrown);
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
            if (root instanceof InaccessibleObjectException) {
                // A build that needs this gives its JVM --add-opens, so it says nothing about the code.
                Vm.unsupported("opening the JDK to reflection, as --add-opens does, is not supported: " + description);
            }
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
