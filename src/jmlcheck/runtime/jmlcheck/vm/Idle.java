package jmlcheck.vm;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Random;
import java.util.Random_Patch;
import java.util.UUID;
import java.util.random.RandomGenerator;

/**
 * Takes the place of readings and draws whose values cannot matter, as translator/jvm/idle.py finds
 * them. It leaves nothing in the state.
 */
public final class Idle {
    /** Its small draws are still choices. */
    static class StandIn extends Random {
        private int drawn;

        StandIn() {
            super(0);
        }

        @Override
        public void setSeed(long seed) {}

        @Override
        protected int next(int bits) {
            return (int) (Draws.scrambled(drawn++) >>> (64 - bits));
        }
    }

    /** For a sleep, which throws if its length is negative. A wide draw gives each of its ends. */
    private static final class Extremes extends StandIn {
        @Override
        public int nextInt() {
            return (int) either(Integer.MIN_VALUE, Integer.MAX_VALUE);
        }

        @Override
        public int nextInt(int bound) {
            return bound > 0 ? nextInt(0, bound) : super.nextInt(bound);
        }

        @Override
        public int nextInt(int origin, int bound) {
            return (int) nextLong(origin, bound);
        }

        @Override
        public long nextLong() {
            return either(Long.MIN_VALUE, Long.MAX_VALUE);
        }

        @Override
        public long nextLong(long bound) {
            return bound > 0 ? nextLong(0, bound) : super.nextLong(bound);
        }

        @Override
        public long nextLong(long origin, long bound) {
            boolean isWide = origin < bound && !Draws.isChoice(this, origin, bound);
            return isWide ? either(origin, bound - 1) : super.nextLong(origin, bound);
        }

        @Override
        public float nextFloat() {
            return either(0, 1) * Math.nextDown(1f);
        }

        @Override
        public double nextDouble() {
            return either(0, 1) * Math.nextDown(1.0);
        }

        // These have no ends, and the real ones would reject extreme draws for ever.

        @Override
        public double nextGaussian() {
            return 0;
        }

        @Override
        public double nextGaussian(double mean, double deviation) {
            return new StandIn().nextGaussian(mean, deviation);
        }

        @Override
        public double nextExponential() {
            return either(0, 1);
        }

        private static long either(long low, long high) {
            return Vm.mayChoose() && Vm.choose(0, 1) == 1 ? high : low;
        }
    }

    public static final long START_MILLIS = Clock.START_SECONDS * 1000;

    private Idle() {}

    /** The program has a stream or a log handler of its own, so no printed value is idle. */
    public static void noteReadableOutput() {
        Vm.track(Topics.READABLE_OUTPUT);
    }

    private static boolean matters() {
        return Vm.tracked(Topics.READABLE_OUTPUT);
    }

    public static RandomGenerator standIn(RandomGenerator generator) {
        return !matters() && Draws.drawsUnseeded(generator) ? new StandIn() : generator;
    }

    /** The length of a sleep matters to a program that reads the clock. */
    public static RandomGenerator standInForSleep(RandomGenerator generator) {
        return !Vm.tracked(Topics.CLOCK) && !matters() && Draws.drawsUnseeded(generator)
                ? new Extremes()
                : generator;
    }

    public static double randomForSleep() {
        return Vm.tracked(Topics.CLOCK) || matters() ? Draws.fraction() : new Extremes().nextDouble();
    }

    /** Takes the place of setSeed, for a seed from the clock. */
    public static void forgetSeed(Random generator) {
        boolean isJdks = Host.isJdkClass(generator.getClass());
        generator.setSeed(isJdks ? 0 : Draws.wide());
        ((Random_Patch) (Object) generator).unseeded = isJdks;
    }

    public static double random() {
        return matters() ? Math.random() : 0.5;
    }

    public static UUID randomUUID() {
        return matters() ? UUID.randomUUID() : Draws.uuid(0);
    }

    public static long currentTimeMillis() {
        return matters() ? System.currentTimeMillis() : START_MILLIS;
    }

    public static long nanoTime() {
        return matters() ? System.nanoTime() : currentTimeMillis() * 1_000_000;
    }

    public static Instant nowInstant() {
        return matters() ? Instant.now() : Instant.ofEpochSecond(Clock.START_SECONDS);
    }

    public static LocalDate nowLocalDate() {
        return matters() ? LocalDate.now() : LocalDate.ofEpochDay(Clock.START_SECONDS / (24 * 60 * 60));
    }

    public static LocalTime nowLocalTime() {
        return matters() ? LocalTime.now() : LocalTime.MIDNIGHT;
    }

    public static LocalDateTime nowLocalDateTime() {
        return matters() ? LocalDateTime.now() : nowLocalDate().atStartOfDay();
    }
}
