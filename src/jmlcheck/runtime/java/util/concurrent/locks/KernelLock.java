package java.util.concurrent.locks;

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

    final int take(int mode) {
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
        Clock.Deadline deadline = Clock.after(nanos);
        mode = Waits.within(mode | Waits.LIMITED, nanos);
        // With no time to wait, it neither joins the queue nor parks.
        boolean isTaken = succeeded(nanos > 0 ? take(mode)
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

    final int waitersOn(Condition condition) {
        if (condition == null) {
            throw new NullPointerException();
        }
        if (!(condition instanceof LockCondition own) || own.monitor != this) {
            throw new IllegalArgumentException("the condition belongs to another lock");
        }
        if (Vm.holdCount(this) == 0) {
            throw new IllegalMonitorStateException();
        }
        return Vm.waiting(own.waitSet);
    }

    final String status() {
        Thread owner = Vm.owner(this);
        return owner == null ? "[Unlocked]" : "[Locked by thread " + owner.getName() + "]";
    }
}
