package java.lang;

import jmlcheck.vm.Host;
import jmlcheck.vm.Vm;

/** The functions that are native on JDK 17. Math calls them too. */
final class StrictMath_Patch {
    public static double random() {
        return Math.random();
    }

    public static double sqrt(double x) {
        return Host.sqrt(x);
    }

    public static double IEEEremainder(double dividend, double divisor) {
        return Host.remainder(dividend, divisor);
    }

    private static double inexact(double result) {
        Vm.assumption("Trigonometric, hyperbolic and logarithmic functions round as this machine's"
                + " C library does. A JVM's last digit may differ.");
        return result;
    }

    public static double atan2(double y, double x) {
        return inexact(Host.atan2(y, x));
    }

    public static double sin(double x) {
        return inexact(Host.elementary("sin", x));
    }

    public static double cos(double x) {
        return inexact(Host.elementary("cos", x));
    }

    public static double tan(double x) {
        return inexact(Host.elementary("tan", x));
    }

    public static double asin(double x) {
        return inexact(Host.elementary("asin", x));
    }

    public static double acos(double x) {
        return inexact(Host.elementary("acos", x));
    }

    public static double atan(double x) {
        return inexact(Host.elementary("atan", x));
    }

    public static double sinh(double x) {
        return inexact(Host.elementary("sinh", x));
    }

    public static double cosh(double x) {
        return inexact(Host.elementary("cosh", x));
    }

    public static double tanh(double x) {
        return inexact(Host.elementary("tanh", x));
    }

    public static double log(double x) {
        return inexact(Host.elementary("log", x));
    }

    public static double log10(double x) {
        return inexact(Host.elementary("log10", x));
    }

    public static double log1p(double x) {
        return inexact(Host.elementary("log1p", x));
    }

    public static double expm1(double x) {
        return inexact(Host.elementary("expm1", x));
    }
}
