import java.lang.ref.WeakReference;
import java.util.*;
import java.util.concurrent.*;

/** Classes for generated harnesses, whose serial runs must see the same environment. */
class Varying {
    enum Color { RED, GREEN, BLUE }
}

class EnumKeys {
    private final Set<Varying.Color> colors = new HashSet<>();

    void add(Varying.Color color) {
        // Asks for the hash in another order than that in which the calls take effect.
        Set.of(color).hashCode();
        synchronized (this) {
            colors.add(color);
        }
    }

    synchronized List<Varying.Color> list() {
        return new ArrayList<>(colors);
    }
}

class FirstOfASet {
    private final Deque<String> left = new ArrayDeque<>();

    synchronized String next() {
        if (left.isEmpty()) left.addAll(Set.of("a", "b", "c"));
        return left.poll();
    }
}

class WeakCache {
    WeakReference<int[]> cached = new WeakReference<>(null);

    synchronized int get() {
        int[] held = cached.get();
        if (held == null) cached = new WeakReference<>(held = new int[] {7});
        return held[0];
    }
}

class WeakCacheReadTwice extends WeakCache {
    //@ ensures \result == 7;
    @Override
    synchronized int get() {
        if (cached.get() == null) cached = new WeakReference<>(new int[] {7});
        return cached.get()[0];
    }
}

class CountsItsRounds {
    private int rounds;
    boolean isOpen;

    CountsItsRounds() {
        Executors.newScheduledThreadPool(1).scheduleWithFixedDelay(this::count, 1, 1, TimeUnit.SECONDS);
    }

    private synchronized void count() {
        rounds++;
    }

    synchronized int pass() throws InterruptedException {
        while (!isOpen) wait();
        return rounds;
    }

    synchronized void open() {
        isOpen = true;
        notifyAll();
    }
}

class CountsItsRoundsSilently extends CountsItsRounds {
    @Override
    synchronized void open() {
        isOpen = true;
    }
}
