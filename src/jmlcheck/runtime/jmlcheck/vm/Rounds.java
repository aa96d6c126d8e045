package jmlcheck.vm;

import jmlcheck.harness.Scenario;

/**
 * Bounds the rounds of timers: sleeps, time-outs and the runs of periodic tasks. To cut every longer
 * path would hide what waits for later rounds, and what waits for ever.
 *
 * <p>Where the search has found the rounds endless, a thread past its bound is <i>spent</i>: it has
 * another round only if nothing else can happen, until at last it stops.
 *
 * <p>Under a generated harness, advances of the clock are bounded from the start. A loop past that
 * bound oversleeps, which lets every deadline pass, and then goes on while the clock stands still.
 */
public final class Rounds {
    // How a sleep or time-out passes.
    static final int EXACTLY = 0;
    static final int TOO_SLOWLY = 1;
    static final int IN_NO_TIME = 2;

    private static final int MOST_IN_BACKGROUND = 2;
    private static final int OVERSLEEPS_IN_BACKGROUND = 3;
    private static final int MOST_IN_CALL = 3;

    // For each thread: how many rounds it has at any moment, and how many more once it is spent.
    private static final int FREE = 6;
    private static final int FREE_IF_CROWDED = 2;
    private static final int FREE_IF_GENERATED = 3;
    /** It serves as a guard's length, so it must be below the shortest of the user's. */
    private static final int SPARE = 999;
    private static final int SPARE_IF_GENERATED = 32;
    /** Under a main or a test, one in so many spare rounds lets every deadline pass. */
    private static final int OVERSLEEPS_EVERY = 100;

    // A thread's stage is zero outside the harness's calls, and counts the advances inside one.
    private static final int CALLING = 1;
    private static final int OVERSLEPT = CALLING + MOST_IN_CALL + 1;
    private static final int TIMELESS = OVERSLEPT + 1;
    private static final int MISLED = TIMELESS + 1;

    // These change only with the clock, or with a call's beginning or end.
    @Quiet private static int inBackground;
    @Quiet private static int pendingCalls;

    private Rounds() {}

    public static void beginCall() {
        passCall(CALLING, 1);
    }

    public static void endCall() {
        passCall(0, -1);
    }

    private static void passCall(int stage, int change) {
        if (!Vm.tracked(Topics.CLOCK) && !Vm.tracked(Topics.ENDLESS_ROUNDS)) {
            return;
        }
        if (areUsedUp()) {
            // The path went on only to show whether its calls wait for ever.
            Vm.reject();
        }
        Thread.setClockStage(stage);
        Thread.setRounds(0);
        pendingCalls += change;
        Clock.forgetReadings();
    }

    static boolean isGenerated() {
        return Vm.parameter(Scenario.THREADS) != 0;
    }

    /** Whether the sleeps of the object's own threads have stopped advancing the clock. */
    public static boolean areUsedUp() {
        return inBackground > MOST_IN_BACKGROUND;
    }

    /** Whether this is a thread that the object under a generated harness started. */
    public static boolean isInBackground() {
        return isGenerated() && !Scenario.isOwnThread(Vm.currentThread());
    }

    /** Gives the count of modifications that an empty collection keeps when a timer clears it. */
    public static int unchanged(int modifications) {
        // Otherwise every round of an idle flusher would be a new state.
        Vm.assumption("When the object's own threads clear an empty list or map, its iterators and views stay valid.");
        return modifications;
    }

    /** Notes a round of this thread, and says whether rounds are endless. */
    static boolean pass() {
        Vm.round();
        if (!Vm.tracked(Topics.ENDLESS_ROUNDS)) {
            return false;
        }
        Thread.setRounds(Thread.rounds() + (spareRounds() < mostSpare() ? 1 : 0));
        return true;
    }

    /** Whether this thread has had all the rounds that may come at any moment. */
    public static boolean isSpent() {
        return Vm.tracked(Topics.ENDLESS_ROUNDS) && spareRounds() >= 0;
    }

    private static int spareRounds() {
        return Thread.rounds() - mostFree();
    }

    private static int mostFree() {
        return isGenerated() ? FREE_IF_GENERATED : Vm.tracked(Topics.FEWER_ROUNDS) ? FREE_IF_CROWDED : FREE;
    }

    private static int mostSpare() {
        return isGenerated() ? SPARE_IF_GENERATED : SPARE;
    }

    /** For a sleep or a periodic task, which have no wait of their own to hold back. */
    public static void awaitTurn(int mode) {
        if (Vm.tracked(Topics.PREEMPTIONS)) {
            Vm.pause();
        }
        if (isSpent() && Vm.mayChoose()) {
            Waits.awaitNothing(heldBack(mode));
        }
    }

    /**
     * The mode of a spent thread's timed wait. Its time-out becomes a guard. The shortest guard runs
     * out first, so timers take turns.
     */
    static int heldBack(int mode) {
        int untimed = mode & ~(Vm.TIMED | Vm.SPURIOUS);
        if (isGenerated()) {
            Vm.bound("a thread that keeps sleeping or timing out does so " + FREE_IF_GENERATED + " times at any"
                    + " moment, and then " + SPARE_IF_GENERATED + " times only when nothing else can happen");
        } else {
            Vm.bound("the rounds of a timer are endless, so each thread has " + FREE + " sleeps, time-outs or periodic"
                    + " runs at any moment (" + FREE_IF_CROWDED + " if that makes over 150,000 states), and then " + SPARE
                    + " only when nothing else can happen");
        }
        if (spareRounds() < mostSpare()) {
            return untimed | (spareRounds() + 1) * Vm.GUARD;
        }
        if (!isGenerated()) {
            goOnForEver();
        }
        return untimed;
    }

    /** A blocked thread would be a deadlock, where the real one goes on. */
    private static void goOnForEver() {
        if (!Vm.mayStay()) {
            Vm.incomplete("this loop has slept or timed out over " + SPARE + " times, and nothing else"
                    + " can happen; it may hang, and what follows more rounds was not covered");
            Vm.reject();
        }
        while (true) {
            Vm.pause();
        }
    }

    /** How this thread's round passes. */
    static int count() {
        if (isGenerated()) {
            int stage = Thread.clockStage();
            return stage == 0 ? countInBackground() : countInCall(stage);
        }
        if (!isSpent() || spareRounds() % OVERSLEEPS_EVERY != OVERSLEEPS_EVERY - 1 || Host.fixedEnvironment()) {
            return EXACTLY;
        }
        Vm.bound("every " + OVERSLEEPS_EVERY + "th of a timer's further rounds takes a year longer");
        return TOO_SLOWLY;
    }

    private static int countInBackground() {
        if (inBackground < MOST_IN_BACKGROUND) {
            inBackground++;
            return EXACTLY;
        }
        Vm.bound("the object's own threads advance the clock at most " + MOST_IN_BACKGROUND
                + " times on each path, by a sleep, a time-out or a scheduled task");
        if (pendingCalls == 0) {
            Vm.reject();
        }
        boolean mayOversleep = inBackground < MOST_IN_BACKGROUND + OVERSLEEPS_IN_BACKGROUND && !Host.fixedEnvironment();
        inBackground = mayOversleep ? inBackground + 1 : MOST_IN_BACKGROUND + OVERSLEEPS_IN_BACKGROUND;
        return mayOversleep ? TOO_SLOWLY : IN_NO_TIME;
    }

    private static int countInCall(int stage) {
        if (Host.fixedEnvironment() || !Vm.tracked(Topics.CLOCK)) {
            // Nothing may oversleep, so a still clock would keep a call from its deadline.
            return EXACTLY;
        }
        if (stage == MISLED) {
            Vm.incomplete("this call reads the clock between its sleeps or time-outs, and may never"
                    + " stop; what follows more than " + (MOST_IN_CALL + 1) + " of them was not covered");
            return IN_NO_TIME;
        }
        int next = Math.min(stage + 1, TIMELESS);
        Thread.setClockStage(next);
        if (next < OVERSLEPT) {
            return EXACTLY;
        }
        Vm.bound("in one call, " + MOST_IN_CALL + " sleeps or time-outs advance the clock as asked,"
                + " the next by a year, and later ones not at all");
        return next == OVERSLEPT ? TOO_SLOWLY : IN_NO_TIME;
    }

    /** For an exception that ends a thread. The still clock may be its cause, as in a division by zero. */
    public static void doubtFailure() {
        if (areUsedUp()) {
            Vm.incomplete("a thread that the object started throws an exception after more than "
                    + MOST_IN_BACKGROUND + " sleeps or time-outs, where the clock is no longer exact");
            Vm.reject();
        }
    }

    static void noteReading(boolean isBusyWait) {
        int stage = Thread.clockStage();
        if (stage != 0 && areUsedUp() && !isBusyWait) {
            // The call could set a deadline that the object's threads would never see pass.
            Vm.reject();
        }
        if (stage == TIMELESS) {
            // If it sleeps again, it may be waiting for the still clock to move.
            Thread.setClockStage(MISLED);
        }
    }
}
