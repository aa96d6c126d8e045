package jmlcheck.vm;

import java.time.Instant;

/**
 * The one clock behind nanoTime, currentTimeMillis and java.time. It stands still, except that a
 * sleep or time-out advances it, and that once on each path a reading may find that it has jumped.
 * It is no part of the state until some path reads it.
 */
public final class Clock {
    private static final long BILLION = 1_000_000_000;
    /** 2025-01-01T00:00:00Z. */
    static final long START_SECONDS = 1_735_689_600;
    /** A century: past any deadline that is meant, yet differences of nanoTime do not wrap. */
    private static final long JUMP_SECONDS = 36_524L * 24 * 60 * 60;

    // Since the start. One long of nanoseconds would wrap at a time-out of Long.MAX_VALUE.
    @Internal private static volatile long seconds;
    @Internal private static volatile int nanos;

    @Internal private static volatile boolean wasRead;
    @Internal private static volatile boolean hasJumped;

    private Clock() {}

    /**
     * For a sleep, or a wait that timed out. If the program reads the clock this is an action, or
     * part of the caller's atomic section. Otherwise it is nothing.
     */
    public static void elapse(long duration) {
        if (duration > 0 && Vm.tracked(Topics.CLOCK)) {
            Vm.beginAtomic();
            long fraction = nanos + duration % BILLION;
            seconds += duration / BILLION + fraction / BILLION;
            nanos = (int) (fraction % BILLION);
            Vm.endAtomic();
        }
    }

    public static long nanoTime() {
        beginReading(false);
        long time = (START_SECONDS + seconds) * BILLION + nanos;
        Vm.endAtomic();
        return time;
    }

    public static long currentTimeMillis() {
        beginReading(true);
        long time = (START_SECONDS + seconds) * 1000 + nanos / 1_000_000;
        Vm.endAtomic();
        return time;
    }

    public static Instant instant() {
        beginReading(true);
        long second = START_SECONDS + seconds;
        int fraction = nanos;
        Vm.endAtomic();
        return Instant.ofEpochSecond(second, fraction);
    }

    private static void beginReading(boolean isDate) {
        Vm.track(Topics.CLOCK);
        Vm.beginAtomic();
        if (Host.fixedEnvironment()) {
            Vm.bound("the clock starts on 1 January 2025, and only sleeps and time-outs advance it");
            return;
        }
        Vm.bound("the clock starts on 1 January 2025, sleeps and time-outs advance it,"
                + " and once on each path it may jump by a century");
        if (!Vm.mayChoose()) {
            return;
        }
        // Before the first reading, only a date can be a deadline.
        if (!hasJumped && (wasRead || isDate) && Vm.choose(0, 1) == 1) {
            hasJumped = true;
            seconds += JUMP_SECONDS;
        }
        wasRead = true;
    }
}
