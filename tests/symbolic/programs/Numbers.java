public class Numbers {
    //@ ensures \result >= 0;
    static int abs(int x) { return x < 0 ? -x : x; } // postcondition: x = -2147483648

    //@ ensures \result >= 0;
    static long wideAbs(int x) { return Math.abs((long) x); } // verified

    //@ ensures \result == x + 1;
    static int next(int x) { return x + 1; } // postcondition: x = 2147483647

    //@ ensures \result == \java_math(x + 1);
    static int wrappingNext(int x) { return x + 1; } // verified

    //@ ensures \result == x * y;
    static long product(int x, int y) { return (long) x * y; } // verified

    static int ratio(int x, int y) { return x / y; } // exception: y = 0

    //@ requires y != 0;
    //@ ensures \result == x / y;
    static int quotient(int x, int y) { return x / y; } // postcondition: x = -2147483648, y = -1

    //@ ensures \result == 0 || \result == 1;
    static int parity(int x) { return x % 2; } // postcondition

    //@ ensures 0 <= \result && \result < 7;
    static int weekday(int x) { return Math.floorMod(x, 7); } // verified

    //@ ensures \result != 1 || n == 0;
    static int bit(int n) { return 1 << n; } // postcondition

    //@ requires 0 <= low && low <= high;
    //@ ensures low <= \result && \result <= high;
    static int middle(int low, int high) { return (low + high) >>> 1; } // verified

    //@ ensures \result == x;
    static int twiceFlipped(int x, int key) { return x ^ key ^ key; } // verified

    //@ ensures \result == x;
    static int narrowed(short x) { return (byte) x; } // postcondition

    //@ ensures \result >= 0;
    static int code(char c) { return c; } // verified

    //@ ensures \result <= 32;
    static int ones(int x) { return Integer.bitCount(x); } // verified

    //@ ensures \result;
    static boolean reflexive(double x) { return x == x; } // postcondition: x = NaN

    //@ requires x > 0 && x < 1e30f;
    //@ ensures \result > x;
    static float larger(float x) { return x + 1; } // postcondition

    //@ requires 0 <= x && x <= 100;
    //@ ensures 0 <= \result && \result <= 100;
    static int truncated(double x) { return (int) x; } // verified

    //@ ensures \result == x;
    static long throughDouble(long x) { return (long) (double) x; } // postcondition

    //@ ensures \result < 2;
    static double remainder(double x) { return x % 2; } // error: floating-point

    //@ ensures \result < 2;
    static double sine(double x) { return Math.sin(x); } // error: native method

    //@ ensures \result != 3;
    static int picked(int x) { // postcondition: x = 700
        switch (x) {
            case 1: return 1;
            case 700: return 3;
            default: return 0;
        }
    }

    //@ ensures \result == (a == b);
    static boolean sameBox(int a, int b) { return Integer.valueOf(a) == Integer.valueOf(b); } // postcondition

    //@ ensures \result == (a == b);
    static boolean equalBox(int a, int b) { return Integer.valueOf(a).equals(b); } // verified

    //@ signals_only ArithmeticException;
    //@ ensures \result == a + b;
    static int exact(int a, int b) { return Math.addExact(a, b); } // verified

    //@ signals (IllegalArgumentException e) x < 0;
    static void guard(int x) { // verified
        if (x < 0) throw new IllegalArgumentException("negative: " + x);
    }

    //@ requires x > 0 && x < 0;
    static void impossible(int x) {} // inconclusive: no input

    static void asserted(long x) { assert x * 3 != 1; } // assertion
}
