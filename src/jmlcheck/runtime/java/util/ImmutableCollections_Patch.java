package java.util;

import jmlcheck.vm.Quiet;

public final class ImmutableCollections_Patch {
    @Quiet private static long SALT32L;
    @Quiet private static boolean REVERSE;

    /** The salt picks where an iteration starts. These two give exactly opposite orders. */
    public static void iterateForwards(boolean isForwards) {
        SALT32L = isForwards ? 0xFFFF_FFFEL : 1;
        REVERSE = isForwards;
    }
}
