package java.util.concurrent;

import java.util.Collections;
import java.util.Iterator;
import java.util.Objects;
import jmlcheck.vm.Vm;
import jmlcheck.vm.Waits;

/** As a collection it is always empty. An unfair one serves any waiter. */
public class SynchronousQueue<E> extends HandoffQueue<E> {
    public SynchronousQueue() {
        super(false);
    }

    public SynchronousQueue(boolean fair) {
        super(fair);
    }

    @Override
    public void put(E item) throws InterruptedException {
        meetOrWait(Objects.requireNonNull(item), Vm.INTERRUPTIBLE, 0);
    }

    @Override
    public boolean offer(E item, long timeout, TimeUnit unit) throws InterruptedException {
        return meetOrWait(Objects.requireNonNull(item), Waits.LIMITED, unit.toNanos(timeout)) != null;
    }

    @Override
    public boolean offer(E item) {
        return meetNow(Objects.requireNonNull(item)) != null;
    }

    @Override
    public E peek() {
        return null;
    }

    @Override
    public int size() {
        return 0;
    }

    @Override
    public int remainingCapacity() {
        return 0;
    }

    @Override
    public void clear() {}

    @Override
    public Iterator<E> iterator() {
        return Collections.emptyIterator();
    }
}
