import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;
import java.util.function.*;

class LeaksAPermitAndCounts { // deadlock
    private final Semaphore slots = new Semaphore(1, true);
    private final AtomicLong asked = new AtomicLong();
    void serve(boolean isValid) throws InterruptedException {
        asked.incrementAndGet();
        slots.acquire(); // at LeaksAPermitAndCounts
        if (!isValid) return;
        slots.release();
    }
    long asked() { return asked.get(); }
}

class LeaksAReadLock { // deadlock
    private final ReadWriteLock lock = new ReentrantReadWriteLock();
    private int value;
    int read() { lock.readLock().lock(); if (value == 0) return 0; lock.readLock().unlock(); return 1; }
    void write() { lock.writeLock().lock(); value++; lock.writeLock().unlock(); } // at LeaksAReadLock
}

class LeaksOnAFailingCallback { // deadlock
    private final Semaphore slots = new Semaphore(1);
    int run(Callable<Integer> job) throws Exception {
        slots.acquire(); // at LeaksOnAFailingCallback
        int result = job.call();
        slots.release();
        return result;
    }
}

class LeaksItsSpinLock { // deadlock
    private final AtomicBoolean isHeld = new AtomicBoolean();
    void visit(boolean isQuick) {
        while (!isHeld.compareAndSet(false, true)) Thread.yield(); // at LeaksItsSpinLock
        if (isQuick) return;
        isHeld.set(false);
    }
}

class NeverSignals { // deadlock
    private boolean isSet;
    synchronized void await() throws InterruptedException { while (!isSet) wait(); } // at NeverSignals
    synchronized boolean isSet() { return isSet; }
}

class WaitsAfterClose { // deadlock
    private boolean isClosed, isFull;
    synchronized void close() { isClosed = true; }
    synchronized void fill() { if (!isClosed) { isFull = true; notifyAll(); } }
    synchronized void take() throws InterruptedException { while (!isFull) wait(); isFull = false; } // at WaitsAfterClose
}

class GivesALease { // verified
    private final Semaphore slots = new Semaphore(1);
    AutoCloseable lease() throws InterruptedException { slots.acquire(); return slots::release; }
}

class TakesItsTokenBack { // verified
    private final Semaphore slots = new Semaphore(1);
    private final AtomicLong holder = new AtomicLong();
    long take() throws InterruptedException { slots.acquire(); holder.set(77); return 77; }
    void give(long token) { if (token == 77 && holder.compareAndSet(77, 0)) slots.release(); }
}

class OpensAtAThreshold { // verified
    private final CountDownLatch full = new CountDownLatch(1);
    private int count;
    synchronized void add() { if (++count == 100_000) full.countDown(); }
    void await() throws InterruptedException { full.await(); }
}

class CreditsInBatches { // verified
    private final Semaphore credits = new Semaphore(1);
    private int acks;
    void send() throws InterruptedException { credits.acquire(); }
    synchronized void ack() { if (++acks % 100 == 0) credits.release(); }
}

class RefillsWithTime { // verified
    private final Semaphore tokens = new Semaphore(1);
    private long last = System.nanoTime();
    void take() throws InterruptedException { tokens.acquire(); }
    synchronized void refill() {
        long now = System.nanoTime();
        if (now - last > 1_000_000_000L) { last = now; tokens.release(); }
    }
}

class MeetsAsFive { // verified
    private final CyclicBarrier barrier = new CyclicBarrier(5);
    void meet() throws Exception { barrier.await(); }
}

class WaitsForItsArgument { // verified
    int await(Future<Integer> answer) throws Exception { return answer.get(); }
}

class PollsACallback { // verified
    void await(BooleanSupplier isReady) { while (!isReady.getAsBoolean()) Thread.yield(); }
}

class PrefersWriters { // verified
    private int readers, writers, queued;
    synchronized void beginRead() throws InterruptedException { while (writers + queued > 0) wait(); readers++; }
    //@ requires readers > 0;
    synchronized void endRead() { readers--; notifyAll(); }
    synchronized void beginWrite() throws InterruptedException {
        queued++;
        while (readers + writers > 0) wait();
        queued--;
        writers++;
    }
    //@ requires writers > 0;
    synchronized void endWrite() { writers--; notifyAll(); }
}

class WaitsInsideAnotherLock { // deadlock
    private final Semaphore items = new Semaphore(0);
    synchronized void put() { items.release(); } // at WaitsInsideAnotherLock
    synchronized void take() throws InterruptedException { items.acquire(); } // at WaitsInsideAnotherLock
}

class CrashesInAPlainMethod { // exception
    private final Deque<Integer> items = new ArrayDeque<>();
    //@ invariant items.size() >= 0;
    synchronized int remove() { return items.removeFirst(); } // at CrashesInAPlainMethod
}

class PassesOnACrash { // exception
    private final int[] cells = new int[1];
    //@ ensures \result == 0;
    synchronized int at(int index) {
        try { return cells[index]; } catch (RuntimeException crash) { throw crash; } // at PassesOnACrash
    }
}

class ChecksThroughLibraries { // verified
    private final BlockingQueue<Integer> items;
    //@ ensures items.isEmpty();
    ChecksThroughLibraries(int capacity) { items = new ArrayBlockingQueue<>(capacity); }
    int first() { return Optional.ofNullable(items.peek()).orElseThrow(); }
    int length(/*@ nullable @*/ String text) { return Objects.requireNonNull(text).length(); }
    int large() { return Math.addExact(Integer.MAX_VALUE, 1); }
}

class RejectsAfterShutdown { // verified
    private final ExecutorService pool = Executors.newSingleThreadExecutor();
    //@ ensures pool.isShutdown();
    void close() { pool.shutdown(); }
    void submit() { pool.execute(() -> { }); }
}

class JoinsAFailedFuture { // verified
    //@ ensures \result == 1;
    int first(CompletableFuture<Integer> answer) { return answer.getNow(1); }
}

class OnlyGuarded { // verified
    @interface GuardedBy { String value(); }
    @GuardedBy("this") private final Deque<Integer> items = new ArrayDeque<>();
    synchronized int remove() { return items.removeFirst(); }
}

class ThrowsBesideACountOfWaiters { // verified
    private final AtomicInteger inside = new AtomicInteger();
    private volatile boolean isShut;
    int visit() { int seen = inside.incrementAndGet(); inside.decrementAndGet(); return seen; }
    void shut() { isShut = true; }
    void pass() { if (isShut) throw new IllegalStateException(); }
}

class ReachesTheUnreachable { // exception
    private int step;
    //@ invariant step >= 0;
    synchronized void next() { if (step++ > 0) throw new AssertionError("unreachable"); } // at ReachesTheUnreachable
}

class RunsUntilInterrupted implements Runnable { // verified
    private volatile int beats;
    //@ invariant beats >= 0;
    public void run() { while (!Thread.currentThread().isInterrupted()) { beats = 1; Thread.yield(); } }
}

class WaitsForALargeArgument { // verified
    private int level;
    //@ requires to >= 0;
    synchronized void set(int to) { level = to; notifyAll(); }
    synchronized void awaitFull() throws InterruptedException { while (level < 100) wait(); }
}

class LeavesItsFlagSet { // deadlock
    private boolean isBusy;
    void work(boolean isValid) throws InterruptedException {
        synchronized (this) { while (isBusy) wait(); isBusy = true; } // at LeavesItsFlagSet
        if (!isValid) return;
        synchronized (this) { isBusy = false; notifyAll(); }
    }
}
