package java.util.concurrent;

import jmlcheck.vm.Draws;

/** It never has a seed, so threads need no state for it. */
final class ThreadLocalRandom_Patch {
    private static final ThreadLocalRandom_Patch instance = new ThreadLocalRandom_Patch();

    public static ThreadLocalRandom_Patch current() {
        return instance;
    }

    protected int next(int bits) {
        return Draws.bits(bits);
    }

    long nextSeed() {
        return Draws.wide();
    }
}
