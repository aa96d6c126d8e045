package java.lang;

import jmlcheck.harness.Scenario;
import jmlcheck.vm.Internal;
import jmlcheck.vm.Topics;
import jmlcheck.vm.Vm;

/** Runs the hooks of a main's program at exit, or when the last thread that is no daemon ends. */
final class ShutdownHooks {
    /** It is replaced, never changed. */
    private record Link(Thread hook, Link next) {}

    private static final class Destroyer extends VmThread {
        Destroyer() {
            super("DestroyJavaVM", false);
        }

        @Override
        public void run() {
            runAndHalt();
        }
    }

    @Internal private static volatile Link hooks;
    @Internal private static volatile boolean hasBegun;
    /** The live threads that are no daemons, less one. */
    @Internal private static volatile int othersAlive;

    private ShutdownHooks() {}

    static void add(Thread hook) {
        begin(hook);
        boolean isRunning = hook.isAlive();
        boolean isKnown = has(hook);
        if (!isRunning && !isKnown) {
            hooks = new Link(hook, hooks);
        }
        Vm.endAtomic();
        if (isRunning || isKnown) {
            throw new IllegalArgumentException(isRunning ? "Hook already running" : "Hook previously registered");
        }
    }

    static boolean remove(Thread hook) {
        begin(hook);
        boolean isKnown = has(hook);
        if (isKnown) {
            hooks = without(hooks, hook);
        }
        Vm.endAtomic();
        return isKnown;
    }

    /** Begins an atomic section, or throws. */
    private static void begin(Thread hook) {
        if (Vm.tracked(Topics.TESTS) || Vm.parameter(Scenario.THREADS) != 0) {
            Vm.assumption("Shutdown hooks do not run, since the JVM outlives a test and the calls of a harness.");
        } else {
            Vm.track(Topics.SHUTDOWN_HOOKS);
        }
        Vm.beginAtomic();
        boolean isLate = hasBegun;
        if (isLate || hook == null) {
            Vm.endAtomic();
            throw isLate ? new IllegalStateException("Shutdown in progress") : new NullPointerException();
        }
    }

    private static boolean has(Thread hook) {
        Link each = hooks;
        while (each != null && each.hook != hook) {
            each = each.next;
        }
        return each != null;
    }

    private static Link without(Link list, Thread hook) {
        return list.hook == hook ? list.next : new Link(list.hook, without(list.next, hook));
    }

    /** For a thread that is no daemon. The caller has begun an atomic section. */
    static void noteStart() {
        othersAlive++;
    }

    /** For the same. Its atomic section ends with the thread, so no hook can find that thread alive. */
    static void noteEnd() {
        Vm.beginAtomic();
        if (othersAlive-- == 0 && !hasBegun) {
            new Destroyer().start();
        }
    }

    /** As on a JVM, a second caller waits for ever. */
    static synchronized void runAndHalt() {
        Vm.beginAtomic();
        hasBegun = true;
        Link due = hooks;
        Vm.endAtomic();
        for (Link each = due; each != null; each = each.next) {
            try {
                each.hook.start();
            } catch (IllegalThreadStateException ignored) {
                // The program has started it itself.
            }
        }
        while (due != null) {
            try {
                due.hook.join();
                due = due.next;
            } catch (InterruptedException ignored) {
                // Nothing cuts a shutdown short.
            }
        }
        Vm.halt();
    }
}
