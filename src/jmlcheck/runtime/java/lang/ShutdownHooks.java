package java.lang;

import jmlcheck.harness.Scenario;
import jmlcheck.vm.Internal;
import jmlcheck.vm.Topics;
import jmlcheck.vm.Vm;

/** Runs the hooks of a main's program at exit, or when the last thread that is no daemon ends. */
final class ShutdownHooks {
    private static final class Destroyer extends VmThread {
        Destroyer() {
            super("DestroyJavaVM", false);
        }

        @Override
        public void run() {
            runAndHalt();
        }
    }

    @Internal private static volatile ThreadChain hooks;
    @Internal private static volatile boolean hasBegun;
    /** The live threads that are no daemons, less one. */
    @Internal private static volatile int othersAlive;

    private ShutdownHooks() {}

    static void add(Thread hook) {
        begin(hook);
        boolean isRunning = hook.isAlive();
        boolean isKnown = ThreadChain.has(hooks, hook);
        if (!isRunning && !isKnown) {
            hooks = ThreadChain.append(hooks, hook);
        }
        Vm.endAtomic();
        if (isRunning || isKnown) {
            throw new IllegalArgumentException(isRunning ? "Hook already running" : "Hook previously registered");
        }
    }

    static boolean remove(Thread hook) {
        begin(hook);
        boolean isKnown = ThreadChain.has(hooks, hook);
        if (isKnown) {
            hooks = ThreadChain.without(hooks, hook);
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
        ThreadChain due = hooks;
        Vm.endAtomic();
        for (ThreadChain each = due; each != null; each = each.next) {
            try {
                each.thread.start();
            } catch (IllegalThreadStateException ignored) {
                // The program has started it itself.
            }
        }
        while (due != null) {
            try {
                due.thread.join();
                due = due.next;
            } catch (InterruptedException ignored) {
                // Nothing cuts a shutdown short.
            }
        }
        Vm.halt();
    }
}
