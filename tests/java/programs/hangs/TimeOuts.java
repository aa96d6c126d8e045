import java.util.List;
import java.util.concurrent.*;
import java.util.concurrent.locks.*;

// Each class says what its main gives. The line of a violation is marked "here".

class Waiter {
    static final TimeUnit S = TimeUnit.SECONDS;

    static void all(long timeout, TimeUnit unit) throws Exception {
        CountDownLatch latch = new CountDownLatch(1);
        new Thread(latch::countDown).start();
        assert latch.await(timeout, unit);
        for (boolean isFair : new boolean[] {false, true}) {
            Semaphore permits = new Semaphore(0, isFair);
            new Thread(permits::release).start();
            assert permits.tryAcquire(timeout, unit);
            Lock lock = new ReentrantLock(isFair);
            Thread holder = new Thread(() -> { lock.lock(); lock.unlock(); });
            holder.start();
            assert lock.tryLock(timeout, unit);
            lock.unlock();
            unit.timedJoin(holder, timeout);
            assert !holder.isAlive();
        }
        BlockingQueue<String> queue = new ArrayBlockingQueue<>(1);
        new Thread(() -> queue.add("item")).start();
        assert queue.poll(timeout, unit) != null;
        ExecutorService pool = Executors.newSingleThreadExecutor();
        pool.submit(() -> 1).get(timeout, unit);
        CompletableFuture.supplyAsync(() -> 1, pool).get(timeout, unit);
        pool.shutdown();
        assert pool.awaitTermination(timeout, unit);
    }

    static void forever() throws Exception { all(365, TimeUnit.DAYS); }

    static boolean forAMinute(CountDownLatch latch) throws InterruptedException { return latch.await(60, S); }
}

class YearIsNone { // verified
    public static void main(String[] args) throws Exception { Waiter.forever(); }
}

class YearIsADeadlock { // deadlock
    public static void main(String[] args) throws Exception {
        new CountDownLatch(1).await(Long.MAX_VALUE, Waiter.S); // here
    }
}

class SleepsUntilInterrupted { // verified
    public static void main(String[] args) {
        Thread sleeper = new Thread(() -> {
            try { Thread.sleep(Long.MAX_VALUE); assert false; } catch (InterruptedException expected) { }
        });
        sleeper.start();
        sleeper.interrupt();
    }
}

class GuardsHold { // verified
    public static void main(String[] args) throws Exception { Waiter.all(1, Waiter.S); }
}

class DeadlinesOfTheJdk { // verified
    static class Gate extends AbstractQueuedSynchronizer {
        @Override protected int tryAcquireShared(int unused) { return getState() - 1; }
        @Override protected boolean tryReleaseShared(int unused) { setState(1); return true; }
        boolean pass(long timeout, TimeUnit unit) throws InterruptedException {
            return tryAcquireSharedNanos(1, unit.toNanos(timeout));
        }
    }

    public static void main(String[] args) throws Exception {
        Gate gate = new Gate();
        ExecutorService pool = Executors.newSingleThreadExecutor();
        assert !pool.invokeAll(List.of(() -> 1, () -> 2), 1, Waiter.S).get(1).isCancelled();
        pool.execute(() -> gate.releaseShared(1));
        assert gate.pass(1, Waiter.S);
        assert !new Gate().pass(1, Waiter.S) && !new Gate().pass(1, TimeUnit.MILLISECONDS);
        pool.shutdown();
    }
}

class StageIsGuarded { // verified
    public static void main(String[] args) {
        CompletableFuture<String> stage = new CompletableFuture<>();
        new Thread(() -> stage.complete("done")).start();
        stage.orTimeout(5, Waiter.S).join();
    }
}

class ShortIsNoGuard { // assertion
    public static void main(String[] args) throws Exception {
        CountDownLatch latch = new CountDownLatch(1);
        new Thread(latch::countDown).start();
        assert latch.await(999, TimeUnit.MILLISECONDS); // here
    }
}

class ElsewhereIsNoGuard { // assertion
    public static void main(String[] args) throws Exception {
        CountDownLatch latch = new CountDownLatch(1);
        new Thread(latch::countDown).start();
        assert Waiter.forAMinute(latch); // here
    }
}

class GuardsRunOut { // verified
    public static void main(String[] args) throws Exception {
        assert !new CountDownLatch(1).await(1, Waiter.S);
        assert new LinkedBlockingQueue<String>().poll(1, Waiter.S) == null;
        Thread.currentThread().join(1000);
        LockSupport.parkNanos(2_000_000_000);
        Object monitor = new Object();
        synchronized (monitor) { monitor.wait(1000); }
        for (boolean isFair : new boolean[] {false, true}) {
            Lock lock = new ReentrantLock(isFair);
            lock.lock();
            Thread other = new Thread(() -> {
                try { assert !lock.tryLock(1, Waiter.S); } catch (InterruptedException never) { assert false; }
            });
            other.start();
            other.join();
        }
    }
}

class GuardBesideAPoller { // assertion
    static volatile boolean stops;
    public static void main(String[] args) throws Exception {
        Thread poller = new Thread(() -> { while (!stops) Thread.yield(); });
        poller.start();
        poller.join(5000);
        stops = !poller.isAlive();
        assert stops; // here
    }
}

class GuardHoldsBesideAPoller { // verified
    static volatile boolean stops;
    public static void main(String[] args) throws Exception {
        CountDownLatch done = new CountDownLatch(1);
        new Thread(() -> { while (!stops) Thread.yield(); }).start();
        new Thread(done::countDown).start();
        assert done.await(5, Waiter.S);
        assert !new Semaphore(0).tryAcquire(5, Waiter.S);
        stops = true;
    }
}

class ShortestFirst { // verified
    public static void main(String[] args) throws Exception {
        FutureTask<Boolean> inner = new FutureTask<>(() -> new CountDownLatch(1).await(2, Waiter.S));
        new Thread(inner).start();
        assert !inner.get(1, TimeUnit.HOURS);
    }
}

class OuterIsShorter { // exception
    public static void main(String[] args) throws Exception {
        FutureTask<Boolean> inner = new FutureTask<>(() -> new CountDownLatch(1).await(2, Waiter.S));
        new Thread(inner).start();
        inner.get(1, Waiter.S); // here
    }
}

class LongerBesideARepeatedOne { // verified
    static volatile boolean stops;
    public static void main(String[] args) throws Exception {
        new Thread(new Runnable() {
            public void run() {
                try { while (!stops) new Semaphore(0).tryAcquire(1, Waiter.S); } catch (InterruptedException never) { }
            }
        }).start();
        assert !new CountDownLatch(1).await(10, Waiter.S);
        stops = true;
    }
}

class NoTimeToQueue { // verified
    public static void main(String[] args) throws Exception {
        ReentrantLock lock = new ReentrantLock(true);
        lock.lock();
        assert lock.newCondition().awaitNanos(0) <= 0 && !lock.newCondition().await(-1, Waiter.S);
        new Thread(() -> {
            try { assert !lock.tryLock(0, Waiter.S); } catch (InterruptedException never) { assert false; }
        }).start();
        assert !lock.hasQueuedThreads();
        Thread.currentThread().interrupt();
        assert !Executors.newSingleThreadExecutor().awaitTermination(0, Waiter.S) && Thread.interrupted();
    }
}
