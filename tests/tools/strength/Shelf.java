import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;

/** Sequential code of many shapes, under contracts that say little. */
class Shelf {
    private static final int LIMIT = 2;
    private final List<Integer> items = new ArrayList<>();
    private final long[] totals = {0, 0};
    private int added;
    private boolean isSealed;

    //@ ensures \result ==> items.size() <= LIMIT;
    synchronized boolean add(int item) {
        if (isSealed || items.size() >= LIMIT) {
            return false;
        }
        items.add(item);
        totals[added++ % 2] += item * 2L;
        return true;
    }

    //@ ensures \result >= 0;
    synchronized int countAbove(int floor) {
        int count = 0;
        for (int i = 0; i < items.size(); i++) {
            count += items.get(i) > floor
                    ? 1
                    : 0;
        }
        return count;
    }

    //@ ensures true;
    int seal() {
        synchronized (this) {
            try {
                return -added;
            } finally {
                isSealed = true;
            }
        }
    }
}

class Mailbox {
    private int letters;

    //@ ensures letters == \old(letters) + 1;
    synchronized void post() {
        letters++;
        notifyAll();
    }

    //@ ensures \old(letters) > 0 && letters == \old(letters) - 1;
    synchronized void fetch() throws InterruptedException {
        while (letters == 0) {
            wait();
        }
        letters = letters - 1;
    }
}

class Tickets {
    private final AtomicInteger next = new AtomicInteger();
    private final ReentrantLock lock = new ReentrantLock();
    private volatile boolean isClosed;
    private int refunds;

    //@ ensures \result == \old(next.get()) && next.get() == \result + 1;
    int draw() {
        while (true) {
            int seen = next.get();
            if (next.compareAndSet(seen, seen + 1)) {
                return seen;
            }
        }
    }

    //@ ensures refunds == \old(refunds) + 1;
    void refund() {
        lock.lock();
        try {
            int before = refunds;
            refunds = before + 1;
        } finally {
            lock.unlock();
        }
    }

    //@ ensures isClosed;
    void close() {
        isClosed = true;
    }
}
