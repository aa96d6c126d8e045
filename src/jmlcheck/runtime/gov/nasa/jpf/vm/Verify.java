package gov.nasa.jpf.vm;

import jmlcheck.vm.Vm;

/**
 * What harnesses written for Java PathFinder call. Its counters, attributes and search controls
 * are left out: their results depend on the order of the search.
 */
public class Verify {
    public static boolean getBoolean() {
        return Vm.choose(0, 1) == 1;
    }

    public static boolean getBoolean(boolean falseFirst) {
        return getBoolean() == falseFirst;
    }

    public static boolean randomBool() {
        return getBoolean();
    }

    /** Both bounds are included, and they may come in either order. */
    public static int getInt(int min, int max) {
        return min <= max ? Vm.choose(min, max) : Vm.choose(max, min);
    }

    /** From 0 to max, both included. */
    public static int random(int max) {
        return getInt(0, max);
    }

    public static int getIntFromList(int... values) {
        return values[anyIndex(values.length)];
    }

    public static long getLongFromList(long... values) {
        return values[anyIndex(values.length)];
    }

    public static float getFloatFromList(float... values) {
        return values[anyIndex(values.length)];
    }

    public static double getDoubleFromList(double... values) {
        return values[anyIndex(values.length)];
    }

    private static int anyIndex(int length) {
        if (length == 0) {
            throw new IllegalArgumentException("no values to choose from");
        }
        return Vm.choose(0, length - 1);
    }

    public static void ignoreIf(boolean condition) {
        if (condition) {
            Vm.drop();
        }
    }

    public static void beginAtomic() {
        Vm.beginAtomic();
    }

    public static void endAtomic() {
        Vm.endAtomic();
    }

    public static void breakTransition(String reason) {
        Vm.pause();
    }

    public static void assertTrue(boolean condition) {
        assertTrue("Verify.assertTrue failed", condition);
    }

    public static void assertTrue(String message, boolean condition) {
        if (!condition) {
            Vm.failAssertion(String.valueOf(message));
        }
    }

    public static boolean isRunningInJPF() {
        return true;
    }

    // Hints for a heuristic search, and notes for a trace. A full search has no use for them.

    public static void interesting(boolean condition) {}

    public static void boring(boolean condition) {}

    public static void addComment(String comment) {}

    public static void print(String text) {
        Vm.print(String.valueOf(text));
    }

    public static void print(String... texts) {
        for (String text : texts) {
            print(text);
        }
    }

    public static void print(String label, int value) {
        print(label + " : " + value);
    }

    public static void print(String label, boolean value) {
        print(label + " : " + value);
    }

    public static void println(String text) {
        print(text);
        println();
    }

    public static void println() {
        Vm.print("\n");
    }
}
