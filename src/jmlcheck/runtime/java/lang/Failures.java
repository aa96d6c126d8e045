package java.lang;

/** Lets a generated harness report an exception as one that ended a thread. */
public final class Failures {
    private Failures() {}

    public static void report(Throwable thrown) {
        Uncaught.report(thrown);
    }

    public static Throwable fromClient(Throwable thrown) {
        thrown.isFromClient = true;
        return thrown;
    }

    public static boolean isFromClient(Throwable thrown) {
        return thrown.isFromClient;
    }

    /** As {@link jmlcheck.vm.Vm#here} gave it. */
    public static int lineOf(Throwable thrown) {
        return thrown.line;
    }
}
