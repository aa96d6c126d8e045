package jdk.internal.misc;

import jmlcheck.vm.Vm;

/** There is no archive of classes, so each initialiser builds its own objects. */
public class CDS {
    public static void initializeFromArchive(Class<?> type) {}

    public static boolean isDumpingArchive() {
        return false;
    }

    public static boolean isDumpingStaticArchive() {
        return false;
    }

    public static boolean isUsingArchive() {
        return false;
    }

    /** The immutable collections take their order from this, or from the clock if it is zero. */
    public static long getRandomSeedForDumping() {
        Vm.assumption("Any Set.of or Map.of has one fixed order.");
        return 1;
    }
}
