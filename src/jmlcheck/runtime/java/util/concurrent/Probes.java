package java.util.concurrent;

import jmlcheck.vm.Vm;

/**
 * Stands for the numbers that ThreadLocalRandom keeps for the JDK's own use. They only spread
 * contention and balance indexes, so they are fixed and leave nothing in the state.
 */
final class Probes {
    private Probes() {}

    static void localInit() {}

    static int getProbe() {
        return 1;
    }

    /** Goes round a few cells, and is never zero, which would mean that it is not yet set. */
    static int advanceProbe(int probe) {
        return (probe & 3) + 1;
    }

    /** An odd number gives a skip list's new node no index. */
    static int nextSecondarySeed() {
        Vm.assumption("the random numbers that balance the JDK's concurrent classes are fixed");
        return 1;
    }
}
