package java.util.concurrent.locks;

import java.io.Serializable;
import java.util.concurrent.TimeUnit;
import jmlcheck.vm.Topics;
import jmlcheck.vm.Vm;

/** One of the kernel's monitors. The methods that list waiting threads are left out. */
public class ReentrantLock implements Lock, Serializable {
    /** Not the lock itself, whose own monitor is a different lock. */
    static final class Monitor {}

    final Monitor monitor = new Monitor();
    private final boolean fair;

    public ReentrantLock() {
        this(false);
    }

    public ReentrantLock(boolean fair) {
        this.fair = fair;
    }

    /** An unfair lock needs no queue unless the program asks who is in it. */
    final int queueing() {
        if (fair) {
            return Vm.QUEUED | Vm.FAIR;
        }
        return Vm.tracked(Topics.LOCK_QUEUES) ? Vm.QUEUED : 0;
    }

    /** Whether an interruptible operation got what it waited for. */
    static boolean succeeded(int outcome) throws InterruptedException {
        if (outcome == Vm.INTERRUPTED) {
            Thread.interrupted();
            throw new InterruptedException();
        }
        return outcome == Vm.DONE;
    }

    @Override
    public void lock() {
        Vm.acquire(monitor, queueing());
    }

    @Override
    public void lockInterruptibly() throws InterruptedException {
        succeeded(Vm.acquire(monitor, queueing() | Vm.INTERRUPTIBLE));
    }

    /** Takes a free lock ahead of the queue, even if the lock is fair. */
    @Override
    public boolean tryLock() {
        return Vm.acquire(monitor, Vm.TIMED) == Vm.DONE;
    }

    @Override
    public boolean tryLock(long timeout, TimeUnit unit) throws InterruptedException {
        if (unit == null) {
            throw new NullPointerException();
        }
        return succeeded(Vm.acquire(monitor, queueing() | Vm.TIMED | Vm.INTERRUPTIBLE));
    }

    @Override
    public void unlock() {
        Vm.release(monitor);
    }

    @Override
    public Condition newCondition() {
        return new LockCondition(this);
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
        return fair;
    }

    protected Thread getOwner() {
        return Vm.owner(monitor);
    }

    public final boolean hasQueuedThreads() {
        return getQueueLength() > 0;
    }

    public final int getQueueLength() {
        if (!fair) {
            Vm.track(Topics.LOCK_QUEUES);
        }
        return Vm.queued(monitor);
    }

    public boolean hasWaiters(Condition condition) {
        return waitersOn(condition) > 0;
    }

    public int getWaitQueueLength(Condition condition) {
        return waitersOn(condition);
    }

    private int waitersOn(Condition condition) {
        if (condition == null) {
            throw new NullPointerException();
        }
        if (!(condition instanceof LockCondition own) || own.lock != this) {
            throw new IllegalArgumentException("the condition belongs to another lock");
        }
        if (Vm.holdCount(monitor) == 0) {
            throw new IllegalMonitorStateException();
        }
        return Vm.waiting(own.waitSet);
    }

    @Override
    public String toString() {
        Thread owner = Vm.owner(monitor);
        String status = owner == null ? "[Unlocked]" : "[Locked by thread " + owner.getName() + "]";
        return super.toString() + status;
    }
}
