package jmlcheck.vm;

/** The exceptions that the machine itself throws. The kernel calls these methods. */
public final class Faults {
    private Faults() {}

    private static final int NULL_POINTER = 0;
    private static final int DIVISION_BY_ZERO = 1;
    private static final int INDEX = 2;
    private static final int NEGATIVE_SIZE = 3;
    private static final int CAST = 4;
    private static final int ARRAY_STORE = 5;
    private static final int MONITOR_NOT_HELD = 6;
    private static final int STACK_OVERFLOW = 7;
    // These three arise only in clauses, which they make undefined.
    private static final int OUT_OF_RANGE = 8;
    private static final int DID_NOT_EXIST = 9;
    private static final int FAILED_IN_CLAUSE = 10;

    public static void raise(int code, long a, long b, Object x, Object y) {
        switch (code) {
            case NULL_POINTER -> throw new NullPointerException();
            case DIVISION_BY_ZERO -> throw new ArithmeticException("/ by zero");
            case INDEX -> throw new ArrayIndexOutOfBoundsException(
                    "Index " + (int) a + " out of bounds for length " + (int) b);
            case NEGATIVE_SIZE -> throw new NegativeArraySizeException(Integer.toString((int) a));
            case CAST -> throw new ClassCastException("class " + x.getClass().getName()
                    + " cannot be cast to class " + ((Class<?>) y).getName());
            case ARRAY_STORE -> throw new ArrayStoreException(x.getClass().getName());
            case MONITOR_NOT_HELD ->
                    throw new IllegalMonitorStateException("current thread is not owner");
            case STACK_OVERFLOW -> throw new StackOverflowError();
            case OUT_OF_RANGE -> throw new ArithmeticException("the value does not fit its type");
            case DID_NOT_EXIST -> throw new IllegalStateException(
                    "\\old reads an object that did not exist at entry");
            case FAILED_IN_CLAUSE -> throw new AssertionError(
                    "an assertion failed in a method that the clause calls");
            default -> Vm.unsupported("the kernel raised the unknown fault " + code);
        }
    }

    /** What the first user of a class gets when its initialiser throws. */
    public static Throwable initialiserFailed(Throwable cause) {
        return cause instanceof Error ? cause : new ExceptionInInitializerError(cause);
    }

    /** What every later user of that class gets. */
    public static Throwable unusable(Class<?> type) {
        return new NoClassDefFoundError("Could not initialize class " + type.getName());
    }
}
