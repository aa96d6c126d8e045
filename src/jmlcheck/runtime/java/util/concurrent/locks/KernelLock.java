package java.util.concurrent.locks;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import jmlcheck.vm.Clock;
import jmlcheck.vm.Topics;
import jmlcheck.vm.Vm;
import jmlcheck.vm.Waits;

/** The monitor behind a lock. It is not the lock itself, whose own monitor is a different lock. */
abstract class KernelLock {
    /** The mode that says how its waiters queue. */
    abstract int queueing();

    /** Whether an interruptible operation got what it waited for. */
    static boolean succeeded(int outcome) throws InterruptedException {
        if (outcome == Vm.INTERRUPTED) {
            Thread.interrupted();
        }
        return Waits.succeeded(outcome);
    }

    final int take(int mode, boolean isTimed) {
        if (Vm.tracked(Topics.THREAD_STATES)) {
            ThreadStatus.expect(isTimed, (mode & Vm.SHARED) != 0);
        }
        boolean parks = Vm.tracked(Topics.USER_PARKING) && Vm.holdCount(this) == 0 && isHeld();
        int outcome = Vm.acquire(this, mode | queueing());
        if (parks) {
            Waits.mayLosePermit();
        }
        return outcome;
    }

    private boolean isHeld() {
        return Vm.owner(this) != null || Vm.sharers(this) > Vm.sharedHoldCount(this);
    }

    final boolean takeWithin(int mode, long timeout, TimeUnit unit) throws InterruptedException {
        long nanos = unit.toNanos(timeout);
        ThreadStatus.noteUnjudgedLock();
        Clock.Deadline deadline = Clock.after(nanos);
        mode = Waits.within(mode | Waits.LIMITED, nanos);
        // With no time to wait, it neither joins the queue nor parks.
        boolean isTaken = succeeded(nanos > 0 ? take(mode, true)
                : Vm.acquire(this, (mode | queueing()) & ~Vm.QUEUED));
        if (!isTaken) {
            Clock.reach(deadline);
        }
        return isTaken;
    }

    /** Takes a free lock ahead of the queue, even if the lock is fair. */
    final boolean takeIfFree(int mode) {
        return Vm.acquire(this, mode | Vm.TIMED) == Vm.DONE;
    }

    final int queueLength() {
        if (queueing() == 0) {
            Vm.track(Topics.LOCK_QUEUES);
        }
        return Vm.queued(this);
    }

    final boolean isQueued(Thread thread) {
        Objects.requireNonNull(thread);
        Vm.beginAtomic();
        boolean isQueued = queueLength() > 0 && Vm.awaited(thread) == this;
        Vm.endAtomic();
        return isQueued;
    }

    final List<Thread> queuedThreads() {
        Vm.beginAtomic();
        List<Thread> threads = queueLength() > 0 ? threadsAwaiting(this) : new ArrayList<>();
        Vm.endAtomic();
        return threads;
    }

    final List<Thread> queuedThreads(boolean areReaders) {
        List<Thread> threads = new ArrayList<>();
        Vm.beginAtomic();
        for (Thread each : queuedThreads()) {
            if (ThreadStatus.asksToShare(each) == areReaders) {
                threads.add(each);
            }
        }
        Vm.endAtomic();
        return threads;
    }

    private static List<Thread> threadsAwaiting(Object subject) {
        Vm.assumption("A lock lists its waiting threads in the order in which they were started.");
        List<Thread> threads = new ArrayList<>();
        Vm.beginAtomic();
        for (Thread each : LiveThreads.all()) {
            if (Vm.awaited(each) == subject) {
                threads.add(each);
            }
        }
        Vm.endAtomic();
        return threads;
    }

    final List<Thread> threadsWaitingOn(Condition condition) {
        return threadsAwaiting(waitSetOf(condition));
    }

    final int waitersOn(Condition condition) {
        return Vm.waiting(waitSetOf(condition));
    }

    private Object waitSetOf(Condition condition) {
        if (condition == null) {
            throw new NullPointerException();
        }
        if (!(condition instanceof LockCondition own) || own.monitor != this) {
            throw new IllegalArgumentException("the condition belongs to another lock");
        }
        if (Vm.holdCount(this) == 0) {
            throw new IllegalMonitorStateException();
        }
        return own.waitSet;
    }

    final String status() {
        Thread owner = Vm.owner(this);
        return owner == null ? "[Unlocked]" : "[Locked by thread " + owner.getName() + "]";
    }
}
