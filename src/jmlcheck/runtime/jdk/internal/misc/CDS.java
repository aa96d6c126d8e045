package jdk.internal.misc;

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

    /** The immutable collections take their first salt from this, or from the clock if it is zero. */
    public static long getRandomSeedForDumping() {
        return 1;
    }
}
