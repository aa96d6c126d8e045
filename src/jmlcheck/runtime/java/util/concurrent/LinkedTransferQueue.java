package java.util.concurrent;

import java.util.Collection;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Spliterator;
import java.util.Spliterators;
import jmlcheck.vm.Vm;
import jmlcheck.vm.Waits;

/** Whatever walks the queue, as size does, reads one item in each action. */
public class LinkedTransferQueue<E> extends HandoffQueue<E> implements TransferQueue<E> {
    private final class Walk implements Iterator<E> {
        private Chain<Party<E>> seen;
        private Party<E> upcoming = firstUnseen();
        private Party<E> last;

        private Party<E> firstUnseen() {
            for (Chain<Party<E>> each = line; each != null; each = each.rest) {
                if (each.first.offered != null && !Chain.contains(seen, each.first)) {
                    return each.first;
                }
            }
            return null;
        }

        @Override
        public boolean hasNext() {
            return upcoming != null;
        }

        @Override
        public E next() {
            if (upcoming == null) {
                throw new NoSuchElementException();
            }
            last = upcoming;
            seen = new Chain<>(last, seen);
            upcoming = firstUnseen();
            return last.offered;
        }

        @Override
        public void remove() {
            removeLast();
        }

        /** Gives false if another thread took the item first. */
        boolean removeLast() {
            if (last == null) {
                throw new IllegalStateException();
            }
            Vm.beginAtomic();
            boolean isThere = Chain.contains(line, last);
            if (isThere) {
                dismiss(last);
            }
            Vm.endAtomic();
            last = null;
            return isThere;
        }
    }

    public LinkedTransferQueue() {
        super(true);
    }

    public LinkedTransferQueue(Collection<? extends E> items) {
        this();
        for (E item : items) {
            meetOrLeave(Objects.requireNonNull(item));
        }
    }

    @Override
    public void put(E item) {
        meetOrLeave(Objects.requireNonNull(item));
    }

    @Override
    public boolean offer(E item) {
        meetOrLeave(Objects.requireNonNull(item));
        return true;
    }

    @Override
    public boolean offer(E item, long timeout, TimeUnit unit) {
        meetOrLeave(Objects.requireNonNull(item));
        return true;
    }

    @Override
    public void transfer(E item) throws InterruptedException {
        meetOrWait(Objects.requireNonNull(item), Vm.INTERRUPTIBLE, 0);
    }

    @Override
    public boolean tryTransfer(E item) {
        return meetNow(Objects.requireNonNull(item)) != null;
    }

    @Override
    public boolean tryTransfer(E item, long timeout, TimeUnit unit) throws InterruptedException {
        return meetOrWait(Objects.requireNonNull(item), Waits.LIMITED, unit.toNanos(timeout)) != null;
    }

    @Override
    public boolean hasWaitingConsumer() {
        return getWaitingConsumerCount() > 0;
    }

    @Override
    public int getWaitingConsumerCount() {
        Chain<Party<E>> parties = line;
        return parties == null || parties.first.offered != null ? 0 : Chain.size(parties);
    }

    @Override
    public E peek() {
        Chain<Party<E>> parties = line;
        return parties == null ? null : parties.first.offered;
    }

    @Override
    public boolean isEmpty() {
        return peek() == null;
    }

    @Override
    public int size() {
        int size = 0;
        for (Walk walk = new Walk(); walk.hasNext(); walk.next()) {
            size++;
        }
        return size;
    }

    @Override
    public int remainingCapacity() {
        return Integer.MAX_VALUE;
    }

    @Override
    public boolean remove(Object item) {
        for (Walk walk = new Walk(); item != null && walk.hasNext(); ) {
            if (item.equals(walk.next()) && walk.removeLast()) {
                return true;
            }
        }
        return false;
    }

    @Override
    public Iterator<E> iterator() {
        return new Walk();
    }

    @Override
    public Spliterator<E> spliterator() {
        return Spliterators.spliterator(this, Spliterator.ORDERED | Spliterator.NONNULL | Spliterator.CONCURRENT);
    }
}
