import java.time.Clock;
import java.time.Instant;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/** Classes for generated harnesses. The comment on each is its verdict, or its violation's kind. */
class Timers {
    interface Step {
        void run() throws InterruptedException;
    }

    static void forEver(boolean isDaemon, Step step) {
        Thread thread = new Thread(() -> {
            try {
                while (true) {
                    step.run();
                }
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        });
        thread.setDaemon(isDaemon);
        thread.start();
    }
}

class SleepingDaemon { // verified
    private volatile long last;

    SleepingDaemon() {
        Timers.forEver(true, () -> {
            Thread.sleep(10);
            last = System.nanoTime();
        });
    }

    void look() {
        long seen = last;
        assert seen <= System.nanoTime();
    }
}

class TimedWaiter { // verified
    private long last;

    TimedWaiter() {
        Timers.forEver(false, this::tick);
    }

    private synchronized void tick() throws InterruptedException {
        wait(10);
        last = Clock.systemUTC().millis();
    }

    synchronized void look() {
        assert last <= System.currentTimeMillis();
    }
}

class TwoTimers { // verified
    private volatile long last;

    TwoTimers() {
        CountDownLatch stop = new CountDownLatch(1);
        Timers.forEver(true, () -> stop.await(7, TimeUnit.SECONDS));
        Timers.forEver(true, () -> LockSupport.parkNanos(5));
    }

    void stamp() {
        last = System.nanoTime();
    }
}

class FixedRate { // verified
    private volatile Instant last = Instant.now();

    FixedRate() {
        Executors.newScheduledThreadPool(1).scheduleAtFixedRate(() -> last = Instant.now(), 1, 1, TimeUnit.SECONDS);
    }

    void look() {
        assert !last.isAfter(Instant.now());
    }
}

class SecondRound { // assertion
    private volatile long last;
    private volatile int rounds;

    SecondRound() {
        Timers.forEver(true, () -> {
            Thread.sleep(10);
            last = System.nanoTime();
            rounds = Math.min(rounds + 1, 2);
        });
    }

    void look() {
        assert rounds < 2;
    }
}

class Gate { // verified
    boolean isOpen;
    private volatile long last;

    Gate() {
        Timers.forEver(true, () -> {
            Thread.sleep(10);
            last = System.nanoTime();
        });
    }

    synchronized void pass() throws InterruptedException {
        while (!isOpen) {
            wait();
        }
    }

    synchronized void open() {
        isOpen = true;
        notifyAll();
    }
}

class SilentGate extends Gate { // deadlock
    @Override
    synchronized void open() {
        isOpen = true;
    }
}

class Lingering { // verified
    private long due;
    private boolean isWaiting;

    Lingering() {
        Executors.newScheduledThreadPool(1).scheduleWithFixedDelay(this::flush, 1, 1, TimeUnit.MILLISECONDS);
    }

    private synchronized void flush() {
        if (isWaiting && System.nanoTime() >= due) {
            isWaiting = false;
            notifyAll();
        }
    }

    synchronized void send() throws InterruptedException {
        due = System.nanoTime() + 1_000_000_000;
        isWaiting = true;
        while (isWaiting) {
            wait();
        }
    }
}

class Meter { // inconclusive
    private volatile long rate;

    Meter() {
        Timers.forEver(true, () -> {
            long start = System.nanoTime();
            Thread.sleep(10);
            rate = 1000 / (System.nanoTime() - start);
        });
    }

    long twice() {
        return rate + rate;
    }
}

class PollsForALostTurn { // deadlock
    private volatile int turns;
    private volatile int served;
    private volatile long last;

    void take() throws InterruptedException {
        int before = turns;
        turns = before + 1;
        synchronized (this) {
            served++;
        }
        while (served > turns) {
            Thread.sleep(10);
        }
        last = System.nanoTime();
    }
}

class PollsUntilADeadline { // verified
    void pause() throws InterruptedException {
        long end = System.nanoTime() + 1_000_000_000;
        while (System.nanoTime() < end) {
            Thread.sleep(1);
        }
    }
}

class AwaitsTheTimeLeft { // verified
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition never = lock.newCondition();

    void pause() throws InterruptedException {
        long start = System.nanoTime();
        lock.lock();
        try {
            for (long left = 1000; left > 0; ) {
                left = never.awaitNanos(left);
            }
        } finally {
            lock.unlock();
        }
        assert System.nanoTime() - start >= 1000;
    }
}

class FailsAfterItsRetries { // assertion
    void send() throws InterruptedException {
        long start = System.nanoTime();
        for (int attempt = 0; attempt < 8; attempt++) {
            Thread.sleep(10);
        }
        assert System.nanoTime() - start < 80_000_000;
    }
}

class PollsTheClockForEver { // inconclusive
    void pause() throws InterruptedException {
        while (System.nanoTime() != 0) {
            Thread.sleep(1);
        }
    }
}

class SpinsOnTheClockBesideATimer extends SleepingDaemon { // assertion
    void spin() {
        for (int wait = 0; wait < 2; wait++) {
            long end = System.nanoTime() + 1_000_000_000;
            while (System.nanoTime() < end) {
                Thread.onSpinWait();
            }
        }
        assert false;
    }
}

class Refilled { // verified
    private int permits;
    private long refilledAt;

    Refilled() {
        Executors.newScheduledThreadPool(1).scheduleWithFixedDelay(this::refill, 1, 1, TimeUnit.MILLISECONDS);
    }

    private synchronized void refill() {
        refilledAt = System.nanoTime();
        permits = 1;
        wake();
    }

    /*@ helper @*/ void wake() {
        notifyAll();
    }

    synchronized void acquire() throws InterruptedException {
        while (permits == 0) {
            wait();
        }
        permits--;
    }
}

class RefilledSilently extends Refilled { // deadlock
    @Override
    /*@ helper @*/ void wake() {}
}

class ClearsWhatIsEmpty { // verified
    private final java.util.List<Integer> list = new java.util.ArrayList<>();
    private final java.util.List<Integer> linked = new java.util.LinkedList<>();
    private final java.util.Set<Integer> hashed = new java.util.LinkedHashSet<>();
    private final java.util.Set<Integer> sorted = new java.util.TreeSet<>();

    ClearsWhatIsEmpty() {
        Executors.newScheduledThreadPool(1).scheduleWithFixedDelay(this::flush, 1, 1, TimeUnit.MILLISECONDS);
    }

    private synchronized void flush() {
        list.clear();
        linked.clear();
        hashed.clear();
        sorted.clear();
    }

    synchronized void add() {
        list.add(1);
        linked.add(1);
        hashed.add(1);
        sorted.add(1);
    }

    synchronized void clearUnderAnIterator() {
        list.clear();
        java.util.Iterator<Integer> stale = list.iterator();
        list.clear();
        try {
            stale.next();
        } catch (java.util.NoSuchElementException unnoticed) {
            assert false : "a client's own clear counts as a modification";
        } catch (java.util.ConcurrentModificationException expected) {
            return;
        }
    }
}

class Evicts { // verified
    private boolean isFull;
    private long filledAt;

    Evicts() {
        Executors.newScheduledThreadPool(1).scheduleWithFixedDelay(this::sweep, 2, 2, TimeUnit.NANOSECONDS);
    }

    private synchronized void sweep() {
        if (isFull && System.nanoTime() - filledAt > 3) {
            isFull = false;
            wake();
        }
    }

    /*@ helper @*/ void wake() {
        notifyAll();
    }

    synchronized void put() throws InterruptedException {
        while (isFull) {
            wait();
        }
        isFull = true;
        filledAt = System.nanoTime();
    }
}

class EvictsSilently extends Evicts { // deadlock
    @Override
    /*@ helper @*/ void wake() {}
}
