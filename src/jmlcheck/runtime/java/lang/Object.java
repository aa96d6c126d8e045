package java.lang;

import jmlcheck.vm.Clock;
import jmlcheck.vm.Vm;
import jmlcheck.vm.Waits;

/** A whole class and not a patch, since no subclass may declare wait, notify or getClass. */
public class Object {
    public Object() {}

    public final Class<?> getClass() {
        return Vm.classOf(this);
    }

    public int hashCode() {
        return System.identityHashCode(this);
    }

    public boolean equals(Object other) {
        return this == other;
    }

    public String toString() {
        return getClass().getName() + "@" + Integer.toHexString(hashCode());
    }

    /** Goes slot by slot, so that another thread's write may fall between two reads. */
    protected Object clone() throws CloneNotSupportedException {
        if (!(this instanceof Cloneable)) {
            throw new CloneNotSupportedException(getClass().getName());
        }
        Object copy = Vm.blankCopy(this);
        for (int slot = 0, count = Vm.slots(this); slot < count; slot++) {
            if (Vm.holdsReference(this, slot)) {
                Vm.setReference(copy, slot, Vm.getReference(this, slot));
            } else {
                Vm.setBits(copy, slot, Vm.getBits(this, slot));
            }
        }
        return copy;
    }

    public final void notify() {
        Vm.wake(this, this, Vm.ANY);
    }

    public final void notifyAll() {
        Vm.wake(this, this, Vm.ALL);
    }

    public final void wait() throws InterruptedException {
        awaitNotification(0, false);
    }

    public final void wait(long millis) throws InterruptedException {
        wait(millis, 0);
    }

    public final void wait(long millis, int nanos) throws InterruptedException {
        int mode = Thread.timeoutMode(millis, nanos);
        long timeout = Thread.toNanos(millis, nanos);
        Clock.Deadline deadline = Clock.after(timeout, mode);
        if (!awaitNotification(Waits.within(mode, timeout), mode != 0)) {
            Clock.reach(deadline);
        }
    }

    private boolean awaitNotification(int mode, boolean isTimed) throws InterruptedException {
        int outcome = Vm.await(this, this, mode | Vm.INTERRUPTIBLE | ThreadStatus.expect(isTimed, false));
        if (outcome != Vm.DONE) {
            ThreadStatus.endWait();
        }
        return Thread.succeeded(outcome);
    }

    protected void finalize() throws Throwable {}
}
