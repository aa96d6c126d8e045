package jmlcheck.vm;

/** What the blocking methods of java.util.concurrent share: interrupts, time-outs and parking. */
public final class Waits {
    /** The mode of a wait that can be interrupted and can time out. */
    public static final int LIMITED = Vm.INTERRUPTIBLE | Vm.TIMED;
    /** Once the level is reached, an interrupt always goes unnoticed. */
    public static final int LEVEL_WINS = 256;

    private static final long SECOND = 1_000_000_000;
    private static final long YEAR = 365 * 24 * 60 * 60 * SECOND;

    private Waits() {}

    /** Whether a time-out is so long that it stands for none. */
    public static boolean isEndless(long nanos) {
        return nanos >= YEAR;
    }

    /** The mode to give the kernel for a wait with this time-out. Every timed wait comes by here. */
    public static int within(int mode, long nanos) {
        if ((mode & Vm.TIMED) == 0) {
            return mode;
        }
        if (isEndless(nanos)) {
            return mode & ~Vm.TIMED;
        }
        if (nanos > 0 && !Rounds.isSpent() && TestRun.staysCalm()) {
            // No other thread could end the wait.
            return (mode & ~Vm.SPURIOUS) | Vm.ELAPSED;
        }
        if (nanos < SECOND || !Vm.mayGuard()) {
            if (nanos > 0 && Rounds.isSpent() && Vm.mayChoose()) {
                return Rounds.heldBack(mode);
            }
            return nanos > 0 ? mode : mode | Vm.ELAPSED;
        }
        Vm.assumption("A time-out of a second or more in a test class or in main runs out only if the"
                + " wait could not end otherwise. With --eager-timeouts it may at any moment.");
        return (mode & ~Vm.TIMED) | lengthOfGuard(nanos) * Vm.GUARD;
    }

    /** Milliseconds, and after a quarter of an hour minutes, so that it fits into a mode. */
    private static int lengthOfGuard(long nanos) {
        long millis = nanos / 1_000_000;
        return (int) (Math.min(millis, 1_000_000) + millis / 60_000);
    }

    /** No test means to sit out such a sleep: it stands for a task that blocks. */
    public static void holdBackLongSleep(long nanos) {
        if (nanos >= 60 * SECOND && !isEndless(nanos) && Vm.tracked(Topics.TESTS) && Vm.mayChoose() && Vm.mayGuard()) {
            Vm.assumption("A sleep of a minute or more in a test class ends only if nothing else can happen.");
            awaitNothing(Vm.INTERRUPTIBLE | lengthOfGuard(nanos) * Vm.GUARD);
        }
    }

    /** Blocks until the thread is interrupted or the mode lets it time out. */
    public static void awaitNothing(int mode) {
        Gauge never = new Gauge();
        Vm.label(never, "time to pass");
        Vm.awaitLevel(never, mode, 1);
        Vm.endAtomic();
    }

    /** Throws if the mode and the thread's flag say so. With no interrupts, it is no action. */
    public static void checkInterrupt(int mode) throws InterruptedException {
        if ((mode & Vm.INTERRUPTIBLE) != 0 && Vm.tracked(Topics.INTERRUPTS) && Thread.interrupted()) {
            throw new InterruptedException();
        }
    }

    /**
     * Waits as {@link Vm#awaitLevel} does, and so begins an atomic section. An interrupt that comes
     * as late as the level may go unnoticed. One that is noticed is cleared.
     */
    public static int begin(Gauge gauge, long threshold, int mode, long nanos) {
        Clock.Deadline deadline = Clock.after(nanos, mode);
        boolean mayBlock = (mode & Vm.TIMED) == 0 || nanos > 0;
        boolean parks = Vm.tracked(Topics.USER_PARKING) && mayBlock && gauge.level < threshold;
        boolean isTimed = (mode & Vm.TIMED) != 0;
        int outcome = ThreadStatus.awaitLevel(gauge, within(mode & ~LEVEL_WINS, nanos), threshold, isTimed, gauge);
        if (outcome == Vm.INTERRUPTED && gauge.level >= threshold
                && ((mode & LEVEL_WINS) != 0 || Vm.choose(0, 1) == 0)) {
            outcome = Vm.DONE;
        }
        if (outcome == Vm.INTERRUPTED) {
            Thread.interrupted();
        } else if (outcome == Vm.TIMED_OUT) {
            Clock.reach(deadline);
        }
        if (parks) {
            mayLosePermit();
        }
        return outcome;
    }

    /** A whole wait, for a level that never falls again. Gives false if it timed out. */
    public static boolean await(Gauge gauge, long threshold, int mode, long nanos)
            throws InterruptedException {
        int outcome = begin(gauge, threshold, mode, nanos);
        Vm.redoEntries(true);
        Vm.endAtomic();
        return succeeded(outcome);
    }

    /** With no time to wait, a pool does not look at the interrupt flag. */
    public static boolean awaitTermination(Gauge terminated, long nanos) throws InterruptedException {
        return await(terminated, 1, nanos > 0 ? LIMITED | LEVEL_WINS : Vm.TIMED, nanos);
    }

    public static void awaitUninterruptibly(Gauge gauge, long threshold) {
        begin(gauge, threshold, 0, 0);
        Vm.redoEntries(true);
        Vm.endAtomic();
    }

    public static boolean succeeded(int outcome) throws InterruptedException {
        if (outcome == Vm.INTERRUPTED) {
            throw new InterruptedException();
        }
        return outcome == Vm.DONE;
    }

    /** The real classes block by parking, which can use up an unpark that was meant for the user. */
    public static void mayLosePermit() {
        Gauge permit = Thread.permitOf(Vm.currentThread());
        Vm.beginAtomic();
        if (permit.level > 0 && Vm.choose(0, 1) == 1) {
            permit.level = 0;
        }
        Vm.endAtomic();
    }
}
