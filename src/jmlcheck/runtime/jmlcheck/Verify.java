package jmlcheck;

import jmlcheck.vm.Vm;

/** Choices, assumptions and events for a harness. The checker covers every value of every choice. */
public final class Verify {
    private Verify() {}

    /** Any value from low to high, both included. */
    public static int chooseInt(int low, int high) {
        if (low > high) {
            throw new IllegalArgumentException("empty range: " + low + " to " + high);
        }
        return Vm.choose(low, high);
    }

    public static boolean chooseBoolean() {
        return Vm.choose(0, 1) == 1;
    }

    /** Drops the path unless the condition holds. */
    public static void assume(boolean condition) {
        if (!condition) {
            Vm.drop();
        }
    }

    /** Gives the signal {@code event(name)}, if a temporal property names it. */
    public static void event(String name) {}
}
