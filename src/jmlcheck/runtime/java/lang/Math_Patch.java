package java.lang;

import jmlcheck.vm.Draws;
import jmlcheck.vm.JvmMath;

/** The functions that a JVM may compute with machine code of its own. The rest are StrictMath's. */
final class Math_Patch {
    public static double random() {
        return Draws.fraction();
    }

    public static double sin(double x) {
        return JvmMath.apply("Math.sin", x, 0);
    }

    public static double cos(double x) {
        return JvmMath.apply("Math.cos", x, 0);
    }

    public static double tan(double x) {
        return JvmMath.apply("Math.tan", x, 0);
    }

    public static double sinh(double x) {
        return JvmMath.apply("Math.sinh", x, 0);
    }

    public static double tanh(double x) {
        return JvmMath.apply("Math.tanh", x, 0);
    }

    public static double log(double x) {
        return JvmMath.apply("Math.log", x, 0);
    }

    public static double log10(double x) {
        return JvmMath.apply("Math.log10", x, 0);
    }

    public static double exp(double x) {
        return JvmMath.apply("Math.exp", x, 0);
    }

    public static double cbrt(double x) {
        return JvmMath.apply("Math.cbrt", x, 0);
    }

    public static double pow(double first, double second) {
        return JvmMath.apply("Math.pow", first, second);
    }
}
