package java.util.concurrent.locks;

import java.util.Date;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.TimeUnit;
import jmlcheck.vm.Clock;
import jmlcheck.vm.Topics;
import jmlcheck.vm.Rounds;
import jmlcheck.vm.Vm;
import jmlcheck.vm.Waits;

/** A condition of a ReentrantLock or a write lock. */
final class LockCondition implements Condition {
    /** Not the condition itself, whose own wait set belongs to wait and notify. */
    static final class WaitSet {}

    final KernelLock monitor;
    final WaitSet waitSet = new WaitSet();

    LockCondition(KernelLock monitor) {
        this.monitor = monitor;
    }

    static long nanosUntil(long epochMillis) {
        long now = Clock.currentTimeMillis();
        return epochMillis <= now ? 0 : TimeUnit.MILLISECONDS.toNanos(epochMillis - now);
    }

    @Override
    public void await() throws InterruptedException {
        awaitInterruptibly(0, false);
    }

    @Override
    public void awaitUninterruptibly() {
        awaitSignal(0, false);
    }

    @Override
    public boolean await(long time, TimeUnit unit) throws InterruptedException {
        return awaitWithin(unit.toNanos(time));
    }

    @Override
    public long awaitNanos(long nanos) throws InterruptedException {
        Vm.assumption("The time left after awaitNanos is all of it, or 1, 0 or -1 nanoseconds.");
        Clock.Deadline deadline = Clock.after(nanos);
        int mode = Waits.within(Vm.TIMED, nanos);
        boolean woken = awaitInterruptibly(mode, true);
        if (woken && (mode & Vm.TIMED) == 0) {
            return nanos;
        }
        if (woken && nanos > 0 && Rounds.isSpent()) {
            // Otherwise spurious wake-ups would be rounds that nothing holds back.
            return nanos;
        }
        int left = Vm.choose(-1, woken && nanos > 0 ? 2 : 0);
        if (left == 2) {
            return nanos;
        }
        Clock.reach(deadline == null ? null : deadline.plus(-left));
        return left;
    }

    @Override
    public boolean awaitUntil(Date deadline) throws InterruptedException {
        return awaitWithin(nanosUntil(deadline.getTime()));
    }

    private boolean awaitWithin(long nanos) throws InterruptedException {
        Clock.Deadline deadline = Clock.after(nanos);
        boolean woken = awaitInterruptibly(Waits.within(Vm.TIMED, nanos), true);
        if (!woken) {
            Clock.reach(deadline);
        }
        return woken;
    }

    private boolean awaitInterruptibly(int mode, boolean isTimed) throws InterruptedException {
        // Unlike Object.wait, a condition looks at the flag before it looks at the lock.
        if (Vm.holdCount(monitor) == 0 && Thread.interrupted()) {
            throw new InterruptedException();
        }
        return KernelLock.succeeded(awaitSignal(mode | Vm.INTERRUPTIBLE, isTimed));
    }

    private int awaitSignal(int mode, boolean isTimed) {
        boolean isManaged = (mode & Vm.TIMED) == 0 && Vm.holdCount(monitor) > 0
                && Vm.currentThread() instanceof ForkJoinWorkerThread;
        if (isManaged) {
            ForkJoinPool.beginBlocking();
        }
        int outcome = Vm.await(monitor, waitSet, mode | monitor.queueing() | ThreadStatus.expect(isTimed, false));
        if (isManaged) {
            ForkJoinPool.endBlocking();
        }
        if (Vm.tracked(Topics.USER_PARKING)) {
            Waits.mayLosePermit();
        }
        return outcome;
    }

    @Override
    public void signal() {
        Vm.wake(monitor, waitSet, Vm.FIRST);
    }

    @Override
    public void signalAll() {
        Vm.wake(monitor, waitSet, Vm.ALL);
    }
}
