package java.util.concurrent.locks;

import java.util.Date;
import java.util.concurrent.TimeUnit;
import jmlcheck.vm.Refusal;
import jmlcheck.vm.Vm;

/** A condition of a ReentrantLock. */
final class LockCondition implements Condition {
    /** Not the condition itself, whose own wait set belongs to wait and notify. */
    static final class WaitSet {}

    final ReentrantLock lock;
    final WaitSet waitSet = new WaitSet();

    LockCondition(ReentrantLock lock) {
        this.lock = lock;
    }

    @Override
    public void await() throws InterruptedException {
        awaitInterruptibly(0);
    }

    @Override
    public void awaitUninterruptibly() {
        Vm.await(lock.monitor, waitSet, lock.queueing());
    }

    @Override
    public boolean await(long time, TimeUnit unit) throws InterruptedException {
        if (unit == null) {
            throw new NullPointerException();
        }
        return awaitInterruptibly(Vm.TIMED);
    }

    @Override
    public long awaitNanos(long nanos) throws InterruptedException {
        Vm.assumption("The time left after awaitNanos is all of it, or 1, 0 or -1 nanoseconds.");
        boolean woken = awaitInterruptibly(Vm.TIMED);
        int left = Vm.choose(-1, woken && nanos > 0 ? 2 : 0);
        return left == 2 ? nanos : left;
    }

    @Override
    public boolean awaitUntil(Date deadline) {
        throw Refusal.of("waiting for a time of day (Condition.awaitUntil)");
    }

    private boolean awaitInterruptibly(int mode) throws InterruptedException {
        // Unlike Object.wait, a condition looks at the flag before it looks at the lock.
        if (Vm.holdCount(lock.monitor) == 0 && Thread.interrupted()) {
            throw new InterruptedException();
        }
        return ReentrantLock.succeeded(
                Vm.await(lock.monitor, waitSet, mode | lock.queueing() | Vm.INTERRUPTIBLE));
    }

    @Override
    public void signal() {
        Vm.wake(lock.monitor, waitSet, Vm.FIRST);
    }

    @Override
    public void signalAll() {
        Vm.wake(lock.monitor, waitSet, Vm.ALL);
    }
}
