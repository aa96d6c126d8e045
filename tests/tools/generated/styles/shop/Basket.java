package shop;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;

/** Inputs that are the JDK's, and JML's own fields. */
public class Basket {
    //@ public ghost int calls;
    private final List<Integer> prices = new ArrayList<>();
    Deque<String> notes = new ArrayDeque<>();
    final Map<String, Integer> unused = new HashMap<>();
    private final ReentrantLock lock = new ReentrantLock();

    public int total() {
        //@ set calls = 1;
        lock.lock();
        try {
            int total = 0;
            for (int price : prices) total += price > 0 ? price : 0;
            return total;
        } finally {
            lock.unlock();
        }
    }

    public Optional<String> note() {
        return Optional.ofNullable(notes.poll());
    }

    static long claim(AtomicReference<Basket> owner, AtomicLong count) {
        return owner.get() == null ? count.incrementAndGet() : 0;
    }

    List<Integer> none() {
        return List.of();
    }
}
