package java.util.concurrent;

import jmlcheck.vm.Gauge;
import jmlcheck.vm.Internal;
import jmlcheck.vm.Vm;
import jmlcheck.vm.Waits;

/** The JDK's own counting, with a gate in place of its spinning and its stacks of waiters. */
final class Phaser_Patch {
    @Internal private volatile long state;
    private Phaser_Patch root;
    /** The root's. It opens when the phase has changed, and is null while nobody waits. */
    @Internal private volatile Gauge gate;

    public native int getPhase();

    private void releaseWaiters(int phase) {
        Vm.beginAtomic();
        if (gate != null) {
            gate.level = 1;
            gate = null;
        }
        Vm.endAtomic();
    }

    private int internalAwaitAdvance(int phase, Phaser.QNode unused) {
        return (int) awaitChange(phase, 0, 0);
    }

    public int awaitAdvanceInterruptibly(int phase) throws InterruptedException {
        long found = phase < 0 ? phase : root.awaitChange(phase, Vm.INTERRUPTIBLE, 0);
        Waits.succeeded(outcomeOf(found));
        return (int) found;
    }

    public int awaitAdvanceInterruptibly(int phase, long timeout, TimeUnit unit)
            throws InterruptedException, TimeoutException {
        long nanos = unit.toNanos(timeout);
        long found = phase < 0 ? phase : root.awaitChange(phase, Waits.LIMITED, nanos);
        if (!Waits.succeeded(outcomeOf(found))) {
            throw new TimeoutException();
        }
        return (int) found;
    }

    private static int outcomeOf(long found) {
        return found > Integer.MAX_VALUE ? (int) (found - Integer.MAX_VALUE) : Vm.DONE;
    }

    /** Gives the new phase, or Integer.MAX_VALUE plus the outcome of a wait that gave up. */
    private long awaitChange(int phase, int mode, long nanos) {
        int outcome = Vm.DONE;
        Vm.beginAtomic();
        while (getPhase() == phase && outcome == Vm.DONE) {
            Gauge closed = gate == null ? gate = new Gauge() : gate;
            Vm.endAtomic();
            ForkJoinPool.beginBlocking();
            outcome = Waits.begin(closed, 1, mode | Waits.LEVEL_WINS, nanos);
            ForkJoinPool.endBlocking();
            Vm.redoEntries(true);
        }
        long found = outcome == Vm.DONE ? getPhase() : (long) Integer.MAX_VALUE + outcome;
        Vm.endAtomic();
        return found;
    }
}
