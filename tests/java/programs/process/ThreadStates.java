import static java.lang.Thread.State.*;
import static java.util.concurrent.TimeUnit.*;

import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.*;

/** A comment gives all the outputs of a scenario, or the kind of its violation. */
public class ThreadStates {
    interface Body { void run() throws Exception; }

    static final Object MONITOR = new Object();
    static boolean isOpen;

    static class OpenLock extends ReentrantLock {
        Collection<Thread> queued() { return getQueuedThreads(); }
        Collection<Thread> waiting(Condition condition) { return getWaitingThreads(condition); }
    }

    static class OpenReadWriteLock extends ReentrantReadWriteLock {
        List<Collection<Thread>> queued() { return List.of(getQueuedReaderThreads(), getQueuedWriterThreads()); }
    }

    static class OpenSemaphore extends Semaphore {
        OpenSemaphore() { super(0); }
        Collection<Thread> queued() { return getQueuedThreads(); }
    }

    static Thread start(Body body) {
        Thread thread = new Thread(() -> {
            try {
                body.run();
            } catch (InterruptedException expected) {
                // It was told to end.
            } catch (Exception e) {
                throw new AssertionError(e);
            }
        });
        thread.start();
        return thread;
    }

    static void until(Thread thread, Thread.State state) {
        while (thread.getState() != state) Thread.yield();
    }

    static void look(Thread thread) { System.out.println(thread.getState()); }

    /** It comes to that state, and stays there until it is interrupted. */
    static void rests(Thread.State state, Body body) throws Exception {
        Thread thread = start(body);
        until(thread, state);
        assert thread.getState() == state;
        thread.interrupt();
        thread.join();
        assert thread.getState() == TERMINATED;
    }

    static void everyWait() throws Exception {
        ReentrantLock held = new ReentrantLock(), free = new ReentrantLock();
        Thread main = Thread.currentThread();
        held.lock();
        rests(WAITING, () -> { synchronized (MONITOR) { MONITOR.wait(); } });
        rests(TIMED_WAITING, () -> { synchronized (MONITOR) { MONITOR.wait(Long.MAX_VALUE); } });
        rests(TIMED_WAITING, () -> Thread.sleep(Long.MAX_VALUE));
        rests(WAITING, main::join);
        rests(TIMED_WAITING, () -> main.join(Long.MAX_VALUE));
        rests(WAITING, held::lockInterruptibly);
        rests(TIMED_WAITING, () -> held.tryLock(999, DAYS));
        rests(WAITING, () -> { free.lock(); try { free.newCondition().await(); } finally { free.unlock(); } });
        rests(TIMED_WAITING, () -> { free.lock(); try { free.newCondition().await(999, DAYS); } finally { free.unlock(); } });
        rests(WAITING, new CountDownLatch(1)::await);
        rests(TIMED_WAITING, () -> new Semaphore(0, true).tryAcquire(999, DAYS));
        rests(WAITING, new FutureTask<>(() -> 1)::get);
        rests(WAITING, new CompletableFuture<>()::get);
        rests(WAITING, new SynchronousQueue<>()::take);
        rests(WAITING, new LinkedBlockingQueue<>()::take);
        rests(WAITING, LockSupport::park);
        rests(TIMED_WAITING, () -> LockSupport.parkNanos(Long.MAX_VALUE));
        System.out.println("done");
    }

    static void contended() {
        Thread other = start(() -> { synchronized (MONITOR) {} });
        synchronized (MONITOR) {}
        look(other);
    }

    static void notified() throws Exception {
        Thread other = start(() -> { synchronized (MONITOR) { MONITOR.wait(); } });
        until(other, WAITING);
        synchronized (MONITOR) {
            MONITOR.notify();
            look(other);
        }
    }

    static void timesOutUnderMonitor() {
        Thread other = start(() -> { synchronized (MONITOR) { isOpen = true; MONITOR.wait(1); isOpen = false; } });
        synchronized (MONITOR) {
            if (isOpen) look(other);
            else System.out.println("-");
        }
    }

    static void queuedButNotParked() {
        ReentrantLock lock = new ReentrantLock();
        lock.lock();
        Thread other = start(lock::lock);
        while (!lock.hasQueuedThread(other)) Thread.yield();
        look(other);
        lock.unlock();
    }

    static void stale() {
        CountDownLatch latch = new CountDownLatch(1);
        Thread other = start(latch::await);
        latch.countDown();
        look(other);
    }

    static void blocker() {
        Thread other = start(() -> LockSupport.park(MONITOR));
        until(other, WAITING);
        assert LockSupport.getBlocker(other) == MONITOR;
        StackTraceElement[] stack = other.getStackTrace();
        assert Arrays.stream(stack).anyMatch(frame -> frame.getMethodName().startsWith("lambda$blocker"));
        LockSupport.unpark(other);
        until(other, TERMINATED);
        System.out.println(LockSupport.getBlocker(other) + "," + other.getStackTrace().length);
    }

    static void lockQueues() throws Exception {
        OpenLock lock = new OpenLock();
        Condition condition = lock.newCondition();
        Thread waiter = start(() -> { lock.lock(); condition.await(); lock.unlock(); });
        for (lock.lock(); !lock.hasWaiters(condition); lock.lock()) lock.unlock();
        assert List.copyOf(lock.waiting(condition)).equals(List.of(waiter)) && lock.queued().isEmpty();
        condition.signal();
        assert List.copyOf(lock.queued()).equals(List.of(waiter)) && lock.waiting(condition).isEmpty();
        lock.unlock();
        waiter.join();

        OpenReadWriteLock both = new OpenReadWriteLock();
        both.writeLock().lock();
        Thread reader = start(both.readLock()::lockInterruptibly), writer = start(both.writeLock()::lockInterruptibly);
        while (!both.hasQueuedThread(reader) || !both.hasQueuedThread(writer)) Thread.yield();
        assert both.queued().equals(List.of(List.of(reader), List.of(writer)));
        reader.interrupt();
        writer.interrupt();
        reader.join();
        writer.join();

        OpenSemaphore semaphore = new OpenSemaphore();
        Thread taker = start(semaphore::acquire);
        while (!semaphore.queued().contains(taker)) Thread.yield();
        semaphore.release();
        taker.join();
        System.out.println(semaphore.queued().size());
    }

    static void groups() throws Exception {
        ThreadGroup outer = new ThreadGroup("outer"), inner = new ThreadGroup(outer, "inner");
        Thread member = new Thread(inner, LockSupport::park);
        member.start();
        Thread[] found = new Thread[2];
        assert outer.activeCount() == 1 && outer.enumerate(found, false) == 0;
        assert outer.enumerate(found) == 1 && found[0] == member;
        assert Thread.getAllStackTraces().keySet().containsAll(List.of(member, Thread.currentThread()));
        System.out.println(Thread.activeCount() + "," + Thread.enumerate(found));
        outer.interrupt();
        member.join();
        assert inner.activeCount() == 0;
    }

    static void staysWaiting() throws Exception {
        rests(WAITING, () -> { synchronized (MONITOR) { while (!isOpen) MONITOR.wait(); } });
        rests(WAITING, new ArrayBlockingQueue<>(1)::take);
        System.out.println("done");
    }

    static void poolFigures() throws Exception {
        ForkJoinPool pool = new ForkJoinPool(1);
        CountDownLatch running = new CountDownLatch(1);
        pool.submit(() -> { running.countDown(); return new Semaphore(0).tryAcquire(999, DAYS); });
        running.await();
        pool.execute(() -> {});
        System.out.println(pool.getPoolSize() + "," + pool.getActiveThreadCount() + ","
                + pool.getQueuedSubmissionCount() + "," + pool.getQueuedTaskCount() + "," + pool.isTerminating());
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "every-wait" -> everyWait(); // done
            case "uncontended" -> look(start(() -> { synchronized (MONITOR) {} })); // RUNNABLE TERMINATED
            case "contended" -> contended(); // RUNNABLE BLOCKED TERMINATED
            case "sleeper" -> look(start(() -> Thread.sleep(1))); // RUNNABLE TIMED_WAITING TERMINATED
            case "notified" -> notified(); // BLOCKED
            case "times-out-under-monitor" -> timesOutUnderMonitor(); // - TIMED_WAITING BLOCKED
            case "queued-but-not-parked" -> queuedButNotParked(); // RUNNABLE WAITING
            case "stale" -> stale(); // RUNNABLE WAITING TERMINATED
            case "blocker" -> blocker(); // null,0
            case "lock-queues" -> lockQueues(); // 0
            case "groups" -> groups(); // 2,2
            case "stays-waiting" -> staysWaiting(); // done
            case "pool-figures" -> poolFigures(); // 1,1,1,0,false
            case "wrong-state" -> until(start(new CountDownLatch(1)::await), BLOCKED); // deadlock!
            default -> throw new IllegalArgumentException();
        }
    }
}
