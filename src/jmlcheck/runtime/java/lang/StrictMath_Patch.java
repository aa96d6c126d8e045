package java.lang;

import jmlcheck.vm.Host;
import jmlcheck.vm.JvmMath;

/** The functions that are native on JDK 17. */
final class StrictMath_Patch {
    public static double random() {
        return Math.random();
    }

    /** IEEE 754 fixes every root, but not the bits of a NaN. */
    public static double sqrt(double x) {
        return x >= 0 ? Host.sqrt(x) : JvmMath.apply("StrictMath.sqrt", x, 0);
    }

    public static double sin(double x) {
        return JvmMath.apply("StrictMath.sin", x, 0);
    }

    public static double cos(double x) {
        return JvmMath.apply("StrictMath.cos", x, 0);
    }

    public static double tan(double x) {
        return JvmMath.apply("StrictMath.tan", x, 0);
    }

    public static double asin(double x) {
        return JvmMath.apply("StrictMath.asin", x, 0);
    }

    public static double acos(double x) {
        return JvmMath.apply("StrictMath.acos", x, 0);
    }

    public static double atan(double x) {
        return JvmMath.apply("StrictMath.atan", x, 0);
    }

    public static double sinh(double x) {
        return JvmMath.apply("StrictMath.sinh", x, 0);
    }

    public static double cosh(double x) {
        return JvmMath.apply("StrictMath.cosh", x, 0);
    }

    public static double tanh(double x) {
        return JvmMath.apply("StrictMath.tanh", x, 0);
    }

    public static double log(double x) {
        return JvmMath.apply("StrictMath.log", x, 0);
    }

    public static double log10(double x) {
        return JvmMath.apply("StrictMath.log10", x, 0);
    }

    public static double log1p(double x) {
        return JvmMath.apply("StrictMath.log1p", x, 0);
    }

    public static double expm1(double x) {
        return JvmMath.apply("StrictMath.expm1", x, 0);
    }

    public static double atan2(double first, double second) {
        return JvmMath.apply("StrictMath.atan2", first, second);
    }

    public static double IEEEremainder(double first, double second) {
        return JvmMath.apply("StrictMath.IEEEremainder", first, second);
    }
}
