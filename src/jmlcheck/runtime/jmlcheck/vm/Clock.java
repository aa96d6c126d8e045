package jmlcheck.vm;

import java.time.Instant;

/**
 * The one clock behind nanoTime, currentTimeMillis and java.time. It stands still, except that a
 * sleep or time-out advances it, and that once on each path it may tick or jump. After that it steps
 * to end a busy-wait. It is no part of the state until some path reads it.
 */
public final class Clock {
    private static final long BILLION = 1_000_000_000;
    private static final long MILLISECOND = 1_000_000;
    private static final long DAY = 24 * 60 * 60 * BILLION;
    /** 2025-01-01T00:00:00Z. */
    static final long START_SECONDS = 1_735_689_600;

    // What a reading finds. Saved schedules hold these numbers.
    private static final int STILL = 0;
    private static final int JUMP = 1;
    private static final int TICK = 2;

    /** Once the clock has moved, so many readings of one time look like a busy-wait. */
    private static final int BUSY_READINGS = 16;
    private static final int MOST_STEPS = 16;

    // In a test whose clock has only ticked. Each step is four times as long as the one before.
    private static final int BUSY_READINGS_IN_TEST = 64;
    private static final long FIRST_STEP_IN_TEST = 16 * MILLISECOND;

    // In a test that starts no thread.
    private static final int READINGS_IN_A_MILLISECOND = 256;
    private static final int SLOW_CREEPS = 1000;
    private static final int FAST_CREEPS = 36;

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
    // What these decide is a write to the time, and that is an action.
    @Quiet private static boolean hasMoved;
    @Quiet private static boolean hasLeapt;
    @Quiet private static boolean hasJumpedInTest;
    @Quiet private static int steps;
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
        if (duration > 0) {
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
        boolean isCounted = Rounds.pass();
        if (deadline == null && !isCounted) {
            return;
        }
        Vm.beginAtomic();
        boolean isAhead = deadline != null
                && (deadline.seconds > seconds || (deadline.seconds == seconds && deadline.nanos > nanos));
        if (isAhead || isPeriodic || deadline == null) {
            int passing = Rounds.count();
            if (isAhead && passing != Rounds.IN_NO_TIME) {
                seconds = deadline.seconds;
                nanos = deadline.nanos;
            }
            if (passing == Rounds.TOO_SLOWLY && Vm.tracked(Topics.CLOCK)) {
                advance(365 * DAY, "the wait takes a year longer");
            }
            if (isAhead || passing != Rounds.EXACTLY) {
                stillReadings = 0;
            }
        }
        Vm.endAtomic();
    }

    private static void advance(long duration, String words) {
        Vm.narrate(words);
        Deadline later = new Deadline(seconds, nanos).plus(duration);
        seconds = later.seconds;
        nanos = later.nanos;
    }

    /** The readings so far are no part of a busy-wait. */
    static void forgetReadings() {
        stillReadings = 0;
    }

    public static long nanoTime() {
        return nanoTime(true);
    }

    /** For the JDK's waits that work out a deadline. A jump of their own would cut a guard short. */
    public static long nanoTimeInWait() {
        return nanoTime(!Vm.mayGuard());
    }

    private static long nanoTime(boolean mayMove) {
        beginReading(false, mayMove);
        long time = (START_SECONDS + seconds) * BILLION + nanos;
        Vm.endAtomic();
        return time;
    }

    public static long currentTimeMillis() {
        beginReading(true, true);
        long time = (START_SECONDS + seconds) * 1000 + nanos / 1_000_000;
        Vm.endAtomic();
        return time;
    }

    public static Instant instant() {
        beginReading(true, true);
        long second = START_SECONDS + seconds;
        int fraction = nanos;
        Vm.endAtomic();
        return Instant.ofEpochSecond(second, fraction);
    }

    private static void beginReading(boolean isDate, boolean mayMove) {
        Vm.track(Topics.CLOCK);
        Vm.beginAtomic();
        if (TestRun.staysCalm()) {
            Vm.bound("in a test that starts no thread, the clock starts on 1 January 2025, and only sleeps,"
                    + " time-outs and busy-waits advance it");
            creepIfBusy();
            return;
        }
        if (Host.fixedEnvironment()) {
            Vm.bound("the clock starts on 1 January 2025, and only sleeps and time-outs advance it");
        } else {
            Vm.bound("the clock starts on 1 January 2025, sleeps and time-outs advance it,"
                    + " and once on each path it may move by one millisecond or jump by 400 days");
        }
        if (!Vm.mayChoose()) {
            return;
        }
        Rounds.noteReading(steps == MOST_STEPS);
        if (Host.fixedEnvironment() || steps == MOST_STEPS) {
            doubtIfBusy();
        } else if (hasMoved) {
            stepIfBusy();
        } else {
            // Before the first reading, only a date can be a deadline.
            move(mayMove && (wasRead || isDate) ? Vm.choose(STILL, TICK) : STILL);
            wasRead = true;
        }
    }

    /** As a generated call begins. One that forgets to read the clock must still meet a later time. */
    public static void mayJump() {
        if (Vm.tracked(Topics.CLOCK) && !hasMoved && !Host.fixedEnvironment() && Vm.choose(STILL, JUMP) == JUMP) {
            Vm.beginAtomic();
            if (!hasMoved) {
                move(JUMP);
            }
            Vm.endAtomic();
        }
    }

    /** For the calls that ask what could end a wait. They come after every deadline. */
    public static void leap() {
        if (Vm.tracked(Topics.CLOCK) && !hasLeapt) {
            hasLeapt = true;
            move(JUMP);
        }
    }

    private static void move(int how) {
        hasMoved = how != STILL;
        if (how == JUMP) {
            hasJumpedInTest = isInPatientTest();
            advance(400 * DAY, "the clock jumps by 400 days");
        } else if (how == TICK) {
            advance(MILLISECOND, "the clock moves by 1 ms");
        }
    }

    /** About as fast as on a JVM for the first second, and then ever faster. It stops, so that a hang shows. */
    private static void creepIfBusy() {
        if (Vm.mayChoose() && steps < SLOW_CREEPS + FAST_CREEPS && ++stillReadings == READINGS_IN_A_MILLISECOND) {
            advance(MILLISECOND << Math.max(steps - SLOW_CREEPS, 0), "time passes");
            steps++;
            stillReadings = 0;
        }
    }

    /** It is no choice, since a path that declined it would look like a hang. */
    private static void stepIfBusy() {
        if (isInPatientTest() && !hasJumpedInTest) {
            stepGentlyIfBusy();
        } else if (++stillReadings == BUSY_READINGS) {
            Vm.bound("once it has moved, the clock steps by a year whenever it has shown one time "
                    + BUSY_READINGS + " times; at most " + MOST_STEPS + " times on each path");
            advance(365 * DAY, "the clock steps by a year");
            steps++;
            stillReadings = 0;
        }
    }

    /** A test that reads the clock often need not be in a busy-wait, and must not lose a year for it. */
    private static void stepGentlyIfBusy() {
        if (++stillReadings == BUSY_READINGS_IN_TEST) {
            Vm.bound("once it has moved, the clock of a test steps whenever it has shown one time "
                    + BUSY_READINGS_IN_TEST + " times, by 16 ms and then ever more");
            advance(FIRST_STEP_IN_TEST << 2 * steps, "time passes");
            steps++;
            stillReadings = 0;
        }
    }

    private static boolean isInPatientTest() {
        return Vm.tracked(Topics.TESTS) && !Host.eagerTimeouts();
    }

    /** A test may expect to take less than a year. The same path without the jump is searched too. */
    public static void excuseAfterJump(Throwable failure) {
        if (failure instanceof AssertionError && Vm.tracked(Topics.CLOCK) && hasJumpedInTest) {
            Vm.excuse("an assertion of a test fails on a path on which the clock has jumped by 400 days;"
                    + " with --eager-timeouts that is a violation");
            Vm.reject();
        }
    }

    /**
     * A generated call that spins on a clock that cannot move would be excused, and hide what follows.
     * Under a main or a test, the search for hangs sees such a loop.
     */
    private static void doubtIfBusy() {
        if (!Rounds.isGenerated() || !Vm.isLastToMove()) {
            // Another thread may end this loop, which then hides nothing.
            stillReadings = 0;
        } else if (stillReadings < BUSY_READINGS && ++stillReadings == BUSY_READINGS) {
            Vm.incomplete("the clock is read again and again here, and what follows a longer wait was"
                    + " not covered; sleep between the readings");
        }
    }
}
