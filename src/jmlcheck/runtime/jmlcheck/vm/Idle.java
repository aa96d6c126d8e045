package jmlcheck.vm;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Random;
import java.util.UUID;
import java.util.random.RandomGenerator;

/**
 * Takes the place of readings and draws whose values cannot matter, as translator/jvm/idle.py finds
 * them. It leaves nothing in the state.
 */
public final class Idle {
    /** Its small draws are still choices. */
    static final class StandIn extends Random {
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

    private Idle() {}

    public static RandomGenerator standIn(RandomGenerator generator) {
        return Draws.isUnseeded(generator) ? new StandIn() : generator;
    }

    public static double random() {
        return 0.5;
    }

    public static UUID randomUUID() {
        return Draws.uuid(0);
    }

    public static long currentTimeMillis() {
        return Clock.START_SECONDS * 1000;
    }

    public static long nanoTime() {
        return currentTimeMillis() * 1_000_000;
    }

    public static Instant nowInstant() {
        return Instant.ofEpochSecond(Clock.START_SECONDS);
    }

    public static LocalDate nowLocalDate() {
        return LocalDate.ofEpochDay(Clock.START_SECONDS / (24 * 60 * 60));
    }

    public static LocalTime nowLocalTime() {
        return LocalTime.MIDNIGHT;
    }

    public static LocalDateTime nowLocalDateTime() {
        return nowLocalDate().atStartOfDay();
    }
}
