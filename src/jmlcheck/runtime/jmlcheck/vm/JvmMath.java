package jmlcheck.vm;

/** Asks the user's own JVM, through translator/jvm/jvm_math.py. */
public final class JvmMath {
    private JvmMath() {}

    /** The function is named as in {@code Math.sin}. If it has one parameter, y is ignored. */
    public static native double apply(String function, double x, double y);
}
