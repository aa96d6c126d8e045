package jmlcheck.vm;

/** What a JUnit test's launcher, and the models that treat a test differently, need of Java. */
public final class TestRun {
    // How a path of a test ends, if nothing failed. translator/targets/junit/runner.py knows these.
    public static final int ENDED = 0;
    public static final int ABORTED = 1;
    public static final int SKIPPED = 2;

    @Quiet private static Thread runner;

    private TestRun() {}

    public static void begin() {
        Vm.track(Topics.TESTS);
        runner = Vm.currentThread();
    }

    /** A thread in which JUnit runs the test, and for which it waits, does not count. */
    public static void noteStart(Thread thread) {
        if (Vm.tracked(Topics.TESTS) && !TimeLimited.isWorker(thread)) {
            Vm.track(Topics.TEST_THREADS);
        }
    }

    /** Whether this is a test that starts no thread on any path. Its environment then makes no choices. */
    public static boolean isSequential() {
        return Vm.tracked(Topics.TESTS) && !Vm.tracked(Topics.TEST_THREADS);
    }

    /** As isSequential, for a model that is about to leave a choice out. */
    public static boolean staysCalm() {
        if (!isSequential() || Host.eagerTimeouts()) {
            return false;
        }
        Vm.assumption("In a test that starts no thread, the clock does not jump, the collector runs only"
                + " when it is asked to, and there are no spurious wake-ups.");
        return true;
    }

    /** Whether the program can end while this thread lives. JUnit waits for no thread that a test starts. */
    public static boolean isInDaemon() {
        return Vm.tracked(Topics.TESTS) ? Vm.currentThread() != runner : Vm.currentThread().isDaemon();
    }

    /** JUnit does this after a test's tear-down, and after that of a class. */
    public static void clearInterrupt() {
        if (Vm.tracked(Topics.INTERRUPTS)) {
            Thread.interrupted();
        }
    }

    /** A tear-down may never return, so one path reports the failure now and another goes on. */
    public static void failBeforeTearDown(Throwable thrown) {
        if (Vm.choose(0, 1) == 0) {
            fail(thrown);
        }
    }

    public static void fail(Throwable thrown) {
        Uncaught.report(thrown);
    }

    /** After a failed assumption. What other threads do until then still counts. */
    public static void abort() {
        Vm.pause();
        Vm.drop();
    }

    public static Throwable notThrown(Class<?> expected) {
        return new AssertionError("expected " + expected.getName() + ", but nothing was thrown");
    }

    /** Whether this path runs the invocation with this number. The others have paths of their own. */
    public static boolean picksInvocation(int number) {
        Vm.bound("each invocation of a parameterized test runs alone");
        if (Vm.choose(0, 1) == 1) {
            return false;
        }
        Vm.narrate("JUnit runs invocation ".concat(String.valueOf(number)));
        return true;
    }

    /** Whether this class of JUnit's only finds and runs tests. Its assertions look at the user's tables. */
    public static boolean isMachinery(String className) {
        return className.startsWith("org.junit.") && !className.contains("Assert");
    }

    public static void listAsSkipped(String test, String reason) {
        Vm.assumption(test + " is skipped: " + reason);
    }
}
