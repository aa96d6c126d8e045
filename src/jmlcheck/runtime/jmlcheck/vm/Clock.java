package jmlcheck.vm;

import java.time.Instant;

/**
 * The one clock behind nanoTime, currentTimeMillis and java.time. It stands still, except that a
 * sleep or time-out advances it, and that once on each path a reading may find that it has jumped.
 * After that it may step, to end a busy-wait. It is no part of the state until some path reads it.
 */
public final class Clock {
    private static final long BILLION = 1_000_000_000;
    /** 2025-01-01T00:00:00Z. */
    static final long START_SECONDS = 1_735_689_600;
    /** A century: past any deadline that is meant, yet differences of nanoTime do not wrap. */
    private static final long JUMP_SECONDS = 36_524L * 24 * 60 * 60;

    /** After the jump, so many readings of one time look like a busy-wait, which a step ends. */
    private static final int BUSY_READINGS = 8;
    private static final int MOST_STEPS = 16;
    private static final long STEP_SECONDS = JUMP_SECONDS / 100;

    /** A time since the start. */
    public static final class Deadline {
        private final long seconds;
        private final int nanos;

        private Deadline(long seconds, int nanos) {
            this.seconds = seconds;
            this.nanos = nanos;
        }

        public Deadline plus(long duration) {
            long fraction = nanos + duration % BILLION;
            return new Deadline(
                    seconds + duration / BILLION + Math.floorDiv(fraction, BILLION),
                    (int) Math.floorMod(fraction, BILLION));
        }
    }

    // Since the start. One long of nanoseconds would wrap at a time-out of Long.MAX_VALUE.
    @Internal private static volatile long seconds;
    @Internal private static volatile int nanos;

    @Internal private static volatile boolean wasRead;
    @Internal private static volatile int steps;
    // What these decide is a write to the time, and that is an action.
    @Quiet private static boolean hasJumped;
    @Quiet private static int stillReadings;

    private Clock() {}

    /**
     * The end of a sleep or wait that begins now. If the program reads the clock this is an action,
     * or part of the caller's atomic section. Otherwise it is nothing, and gives null.
     */
    public static Deadline after(long duration) {
        if (!Vm.tracked(Topics.CLOCK)) {
            return null;
        }
        Vm.beginAtomic();
        Deadline now = new Deadline(seconds, nanos);
        if (duration > 0 && Rounds.areBounded()) {
            // A timer that wakes early, again and again, is no busy-wait.
            forgetReadings();
        }
        Vm.endAtomic();
        return now.plus(Math.max(duration, 0));
    }

    /** As {@link #after}, for a wait of this mode. One with no time-out has no deadline. */
    public static Deadline after(long duration, int mode) {
        return (mode & Vm.TIMED) == 0 ? null : after(duration);
    }

    /** For a sleep that ends, or a wait that timed out. Those that overlap do not add up. */
    public static void reach(Deadline deadline) {
        reach(deadline, false);
    }

    /** A periodic task that has fallen behind the clock counts as a round too, or it would have no end. */
    public static void reach(Deadline deadline, boolean isPeriodic) {
        if (deadline == null) {
            return;
        }
        Vm.beginAtomic();
        boolean isAhead = deadline.seconds > seconds || (deadline.seconds == seconds && deadline.nanos > nanos);
        if (isAhead || isPeriodic) {
            int passing = Rounds.areBounded() ? Rounds.count() : Rounds.EXACTLY;
            if (isAhead && passing != Rounds.IN_NO_TIME) {
                advanceTo(deadline);
            }
            if (passing == Rounds.TOO_SLOWLY) {
                seconds += STEP_SECONDS;
            }
            if (isAhead || passing != Rounds.EXACTLY) {
                stillReadings = 0;
            }
        }
        Vm.endAtomic();
    }

    private static void advanceTo(Deadline deadline) {
        if (!Rounds.areBounded() || Host.fixedEnvironment()) {
            Vm.bound("the program reads the clock, so a loop that can sleep or time out for ever has"
                    + " endless states; if the search does not end, limit that loop's rounds, wait"
                    + " with no time-out, or use the readings only for output");
        }
        seconds = deadline.seconds;
        nanos = deadline.nanos;
    }

    /** The readings so far are no part of a busy-wait. */
    static void forgetReadings() {
        stillReadings = 0;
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
        Rounds.noteReading(steps == MOST_STEPS);
        if (hasJumped) {
            stepIfBusy();
        } else if ((wasRead || isDate) && Vm.choose(0, 1) == 1) {
            // Before the first reading, only a date can be a deadline.
            jump();
        }
        wasRead = true;
    }

    /** As a generated call begins. One that forgets to read the clock must still meet a later time. */
    public static void mayJump() {
        if (Vm.tracked(Topics.CLOCK) && !hasJumped && !Host.fixedEnvironment() && Vm.choose(0, 1) == 1) {
            Vm.beginAtomic();
            if (!hasJumped) {
                jump();
            }
            Vm.endAtomic();
        }
    }

    private static void jump() {
        hasJumped = true;
        seconds += JUMP_SECONDS;
    }

    /** Without this, a second busy-wait would never end, and so would hide all that follows it. */
    private static void stepIfBusy() {
        if (steps == MOST_STEPS && !Vm.isLastToMove()) {
            // Another thread may end this loop, which then hides nothing.
            stillReadings = 0;
            return;
        }
        // The step stays on offer, since a path that could no longer take it would look like a hang.
        if (stillReadings < BUSY_READINGS && ++stillReadings < BUSY_READINGS) {
            return;
        }
        if (steps == MOST_STEPS) {
            Vm.incomplete("the clock is read again and again here, and what follows a longer wait was"
                    + " not covered; sleep between the readings, or accept that with --fixed-environment");
        } else if (Vm.choose(0, 1) == 1) {
            Vm.bound("after its jump, the clock may step by a year once it has shown one time "
                    + BUSY_READINGS + " times; at most " + MOST_STEPS + " times on each path");
            seconds += STEP_SECONDS;
            steps++;
            stillReadings = 0;
        }
    }
}
