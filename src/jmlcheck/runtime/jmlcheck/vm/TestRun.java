package jmlcheck.vm;

/** What the code that translator/jvm/junit_runner.py makes needs of Java. */
public final class TestRun {
    private TestRun() {}

    public static void begin() {
        Vm.track(Topics.TESTS);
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
}
