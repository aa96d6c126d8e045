package java.util.concurrent;

import java.io.Serializable;
import java.util.AbstractQueue;
import java.util.Collection;
import java.util.Objects;
import jmlcheck.vm.Gauge;
import jmlcheck.vm.Internal;
import jmlcheck.vm.Vm;
import jmlcheck.vm.Waits;

/** A line of either items or consumers. Meeting the other kind is one action, and a wait is two. */
abstract class HandoffQueue<E> extends AbstractQueue<E> implements BlockingQueue<E>, Serializable {
    static final class Party<E> {
        /** Null for a consumer. */
        final E offered;
        final Gauge met = new Gauge();
        @Internal volatile E received;

        Party(E offered) {
            this.offered = offered;
        }
    }

    @Internal volatile Chain<Party<E>> line;
    private final boolean isInOrder;

    HandoffQueue(boolean isInOrder) {
        this.isInOrder = isInOrder;
    }

    /** In an atomic section. Gives the item that changed hands, or null if nobody was there. */
    private E meet(E offered) {
        if (line == null || (line.first.offered == null) == (offered == null)) {
            return null;
        }
        Party<E> other = isInOrder ? line.first : line.any();
        other.received = offered;
        dismiss(other);
        return offered == null ? other.offered : offered;
    }

    /** In an atomic section. */
    final void dismiss(Party<E> party) {
        countWrite(false);
        line = Chain.without(line, party);
        party.met.level = 1;
    }

    private void countWrite(boolean afterWait) {
        Vm.redoEntries(afterWait);
        Vm.countWrite(this);
    }

    final E meetNow(E offered) {
        Vm.beginAtomic();
        E item = meet(offered);
        Vm.endAtomic();
        return item;
    }

    final void meetOrLeave(E offered) {
        Vm.beginAtomic();
        if (meet(offered) == null) {
            countWrite(false);
            line = Chain.append(line, new Party<>(offered));
        }
        Vm.endAtomic();
    }

    final E meetOrWait(E offered, int mode, long nanos) throws InterruptedException {
        boolean isTimed = (mode & Vm.TIMED) != 0;
        Vm.beginAtomic();
        E item = meet(offered);
        if (item != null || (isTimed && nanos <= 0)) {
            Vm.endAtomic();
            Waits.checkInterrupt(item == null ? mode : 0);
            return item;
        }
        Party<E> own = new Party<>(offered);
        line = Chain.append(line, own);
        Vm.endAtomic();
        if (!isTimed) {
            ForkJoinPool.beginBlocking();
        }
        int outcome = Waits.begin(own.met, 1, mode | Waits.LEVEL_WINS, nanos);
        if (outcome == Vm.DONE) {
            countWrite(true);
            item = offered == null ? own.received : offered;
        } else {
            line = Chain.without(line, own);
        }
        if (!isTimed) {
            ForkJoinPool.endBlocking();
        }
        Vm.endAtomic();
        Waits.succeeded(outcome);
        return item;
    }

    @Override
    public E take() throws InterruptedException {
        return meetOrWait(null, Vm.INTERRUPTIBLE, 0);
    }

    @Override
    public E poll(long timeout, TimeUnit unit) throws InterruptedException {
        return meetOrWait(null, Waits.LIMITED, unit.toNanos(timeout));
    }

    @Override
    public E poll() {
        return meetNow(null);
    }

    @Override
    public int drainTo(Collection<? super E> target) {
        return drainTo(target, Integer.MAX_VALUE);
    }

    @Override
    public int drainTo(Collection<? super E> target, int limit) {
        if (Objects.requireNonNull(target) == this) {
            throw new IllegalArgumentException();
        }
        int count = 0;
        for (E item; count < limit && (item = poll()) != null; count++) {
            target.add(item);
        }
        return count;
    }
}
