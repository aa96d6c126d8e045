package java.util;

import jmlcheck.vm.Refusal;

/** A Random with a seed runs as it is. */
final class Random_Patch {
    // The real initialiser serves only serialisation and the generators that have no seed.
    static {}

    private static long seedUniquifier() {
        throw Refusal.of("a random number without a seed (new Random())");
    }
}
