package java.util.concurrent.locks;

import java.io.Serializable;
import java.util.Collection;
import java.util.concurrent.TimeUnit;
import jmlcheck.vm.Topics;
import jmlcheck.vm.Vm;

/** One of the kernel's monitors. */
public class ReentrantLock implements Lock, Serializable {
    static final class Monitor extends KernelLock {
        final boolean fair;

        Monitor(boolean fair) {
            this.fair = fair;
        }

        /** An unfair lock needs no queue unless the program asks who is in it. */
        @Override
        int queueing() {
            if (fair) {
                return Vm.QUEUED | Vm.FAIR;
            }
            return Vm.tracked(Topics.LOCK_QUEUES) ? Vm.QUEUED : 0;
        }
    }

    final Monitor monitor;

    public ReentrantLock() {
        this(false);
    }

    public ReentrantLock(boolean fair) {
        monitor = new Monitor(fair);
    }

    @Override
    public void lock() {
        monitor.take(0, false);
    }

    @Override
    public void lockInterruptibly() throws InterruptedException {
        KernelLock.succeeded(monitor.take(Vm.INTERRUPTIBLE, false));
    }

    @Override
    public boolean tryLock() {
        return monitor.takeIfFree(0);
    }

    @Override
    public boolean tryLock(long timeout, TimeUnit unit) throws InterruptedException {
        return monitor.takeWithin(0, timeout, unit);
    }

    @Override
    public void unlock() {
        Vm.release(monitor);
    }

    @Override
    public Condition newCondition() {
        return new LockCondition(monitor);
    }

    public int getHoldCount() {
        return Vm.holdCount(monitor);
    }

    public boolean isHeldByCurrentThread() {
        return Vm.holdCount(monitor) > 0;
    }

    public boolean isLocked() {
        return Vm.owner(monitor) != null;
    }

    public final boolean isFair() {
        return monitor.fair;
    }

    protected Thread getOwner() {
        return Vm.owner(monitor);
    }

    public final boolean hasQueuedThreads() {
        return getQueueLength() > 0;
    }

    public final int getQueueLength() {
        return monitor.queueLength();
    }

    public final boolean hasQueuedThread(Thread thread) {
        return monitor.isQueued(thread);
    }

    protected Collection<Thread> getQueuedThreads() {
        return monitor.queuedThreads();
    }

    protected Collection<Thread> getWaitingThreads(Condition condition) {
        return monitor.threadsWaitingOn(condition);
    }

    public boolean hasWaiters(Condition condition) {
        return monitor.waitersOn(condition) > 0;
    }

    public int getWaitQueueLength(Condition condition) {
        return monitor.waitersOn(condition);
    }

    @Override
    public String toString() {
        return super.toString() + monitor.status();
    }
}
