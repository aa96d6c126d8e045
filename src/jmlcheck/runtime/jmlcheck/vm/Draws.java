package jmlcheck.vm;

import java.util.Random_Patch;
import java.util.SplittableRandom_Patch;
import java.util.UUID;
import jdk.internal.util.random.RandomSupport;

/** What generators that were never given a seed give. */
public final class Draws {
    /** The most values that a draw may have and be a choice. */
    private static final int SMALL = 32;
    /** A path with more wide draws may be endless. */
    private static final int MOST_DISTINCT = 10_000;
    /** Endless draws still differ, so that a search for an unused number ends, yet states stay finite. */
    private static final int PERIOD = 61;

    @Internal private static volatile long position;
    @Internal private static volatile long uuids;

    private Draws() {}

    /** For a draw that begins. A subclass of the user's may have its own algorithm. */
    public static boolean drawsUnseeded(Object generator) {
        if (generator instanceof Random_Patch random) {
            return Host.isJdkClass(generator.getClass()) && random.unseeded;
        }
        return generator instanceof SplittableRandom_Patch splittable && splittable.drawsUnseeded();
    }

    /** Whether the generator's draw from origin up to bound is a choice. */
    public static boolean isChoice(Object generator, long origin, long bound) {
        return origin < bound
                && Long.compareUnsigned(bound - origin, SMALL) <= 0
                && Vm.mayChoose()
                && (generator instanceof Idle.StandIn || drawsUnseeded(generator));
    }

    public static long choice(long origin, long bound) {
        return origin + Vm.choose(0, (int) (bound - origin) - 1);
    }

    /** As Random.next. */
    public static int bits(int count) {
        if (count >= 0 && 1L << count <= SMALL && Vm.mayChoose()) {
            return (int) choice(0, 1 << count);
        }
        return (int) (wide() >>> (64 - count));
    }

    public static long wide() {
        noteWide();
        Vm.beginAtomic();
        long number = position;
        position = after(number);
        Vm.endAtomic();
        return scrambled(number);
    }

    /** A test is meant to end, and may loop until it has many distinct values. */
    private static long after(long number) {
        if (number >= MOST_DISTINCT && !Vm.tracked(Topics.TESTS) && Vm.mayChoose()) {
            Vm.track(Topics.ENDLESS_DRAWS);
        }
        if (number + 1 < PERIOD || !Vm.tracked(Topics.ENDLESS_DRAWS)) {
            return number + 1;
        }
        Vm.bound("a path makes over " + MOST_DISTINCT + " wide random draws, so their values repeat after " + PERIOD);
        return 0;
    }

    /** As Math.random. */
    public static double fraction() {
        return (wide() >>> 11) * 0x1.0p-53;
    }

    /** These never repeat, since programs count on that. */
    public static UUID uuid() {
        noteWide();
        Vm.beginAtomic();
        long number = uuids++;
        Vm.endAtomic();
        return uuid(number);
    }

    /** Of version 4 and the IETF's variant. */
    static UUID uuid(long number) {
        long high = scrambled(number) & ~0xf000L | 0x4000L;
        return new UUID(high, scrambled(high) >>> 2 | Long.MIN_VALUE);
    }

    static long scrambled(long number) {
        return RandomSupport.mixStafford13((number + 1) * RandomSupport.GOLDEN_RATIO_64);
    }

    private static void noteWide() {
        if (!Host.fixedEnvironment()) {
            Vm.incomplete("a random draw has too many values to try, so it got only one;"
                    + " give the generator a seed, draw from at most " + SMALL
                    + " values, or accept that with --fixed-environment");
        }
    }
}
