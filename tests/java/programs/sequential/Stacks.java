import java.util.function.Supplier;

/** Prints the frames of its own code, which must be the same as on a real JVM. */
public class Stacks {
    static final Throwable AT_START = new Throwable();

    static class Failure extends RuntimeException {
        Failure() {
            super("failed");
        }
    }

    static class Holder {
        final Throwable made = new Failure();
    }

    static void show(StackTraceElement[] trace) {
        for (StackTraceElement frame : trace) {
            // The names of lambdas and the JDK's own lines are the compiler's and the release's.
            System.out.print(frame.getClassName() + " " + frame.getMethodName().replaceAll("\\d", "") + " ");
            System.out.println(frame.getClassName().startsWith("Stacks") ? frame.getFileName() + ":" + frame.getLineNumber() : "");
        }
        System.out.println();
    }

    static int divide(int by) {
        return 1 / by;
    }

    static void all() throws InterruptedException {
        show(AT_START.getStackTrace());
        show(new Holder().made.getStackTrace());
        show(AT_START.fillInStackTrace().getStackTrace());
        show(Thread.currentThread().getStackTrace());
        show(new Thread().getStackTrace());
        Supplier<Throwable> later = () -> new Error();
        show(later.get().getStackTrace());
        try {
            divide(0);
        } catch (ArithmeticException e) {
            show(e.getStackTrace());
            System.out.println(e.getStackTrace()[0]);
        }
        Thread other = new Thread(() -> show(new Throwable().getStackTrace()));
        other.start();
        other.join();
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "frames" -> all();
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}
