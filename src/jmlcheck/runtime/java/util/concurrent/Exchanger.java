package java.util.concurrent;

import jmlcheck.vm.Gauge;
import jmlcheck.vm.Internal;
import jmlcheck.vm.Vm;
import jmlcheck.vm.Waits;

/** The first of two threads leaves an offer and waits. The second swaps its item in. */
public class Exchanger<V> {
    private static final class Offer<V> {
        final Gauge taken = new Gauge();
        @Internal volatile V item;
    }

    @Internal private volatile Offer<V> waiting;

    public Exchanger() {}

    public V exchange(V item) throws InterruptedException {
        return meet(item, Vm.INTERRUPTIBLE, 0).item;
    }

    public V exchange(V item, long timeout, TimeUnit unit) throws InterruptedException, TimeoutException {
        Offer<V> received = meet(item, Waits.LIMITED, unit.toNanos(timeout));
        if (received == null) {
            throw new TimeoutException();
        }
        return received.item;
    }

    /** Gives an offer that holds the other thread's item, or null after a time-out. */
    private Offer<V> meet(V item, int mode, long nanos) throws InterruptedException {
        Waits.checkInterrupt(mode);
        Offer<V> own = new Offer<>();
        Vm.beginAtomic();
        Offer<V> other = waiting;
        int outcome = Vm.DONE;
        if (other != null) {
            own.item = other.item;
            other.item = item;
            other.taken.level = 1;
            waiting = null;
        } else {
            own.item = item;
            waiting = own;
            Vm.endAtomic();
            outcome = Waits.begin(own.taken, 1, mode | Waits.LEVEL_WINS, nanos);
            if (outcome != Vm.DONE) {
                waiting = null;
            }
        }
        Vm.redoEntries(other == null);
        Vm.endAtomic();
        return Waits.succeeded(outcome) ? own : null;
    }
}
