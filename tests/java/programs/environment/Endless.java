import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.*;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.*;

/** Timers under a main. The comment on each line is the verdict, or the violation's kind. */
public class Endless {
    interface Step {
        void run() throws InterruptedException;
    }

    static final AtomicInteger TICKS = new AtomicInteger();
    static final Object LOCK = new Object();
    static volatile long last;
    static volatile boolean stop;

    static void tick() {
        TICKS.incrementAndGet();
    }

    static void stamp() {
        long now = System.nanoTime();
        assert now >= last;
        last = now;
    }

    static void periodic(Runnable task, Step meanwhile) throws InterruptedException {
        ScheduledExecutorService pool = Executors.newSingleThreadScheduledExecutor();
        pool.scheduleAtFixedRate(task, 10, 10, MILLISECONDS);
        meanwhile.run();
        pool.shutdown();
        pool.awaitTermination(1, TimeUnit.DAYS);
    }

    static void awaitRounds(int count, boolean isRight) throws InterruptedException {
        CountDownLatch latch = new CountDownLatch(count);
        periodic(() -> { tick(); latch.countDown(); }, latch::await);
        assert isRight && TICKS.get() >= count;
    }

    static void stoppedByATask() throws Exception {
        ScheduledExecutorService pool = Executors.newSingleThreadScheduledExecutor();
        pool.scheduleWithFixedDelay(Endless::stamp, 1, 1, MILLISECONDS);
        pool.schedule(pool::shutdown, 1, SECONDS).get();
    }

    static Thread start(Step body) {
        Thread thread = new Thread(() -> {
            try {
                body.run();
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        });
        thread.start();
        return thread;
    }

    static void heartbeat(Step pause) throws InterruptedException {
        Thread beater = start(() -> {
            while (!stop) {
                stamp();
                pause.run();
            }
        });
        Thread.sleep(50);
        stop = true;
        beater.join();
    }

    static void timedWait() throws InterruptedException {
        synchronized (LOCK) {
            LOCK.wait(10);
        }
    }

    static void awaitNanos() throws InterruptedException {
        Lock lock = new ReentrantLock();
        lock.lock();
        lock.newCondition().awaitNanos(1);
        lock.unlock();
    }

    static void forEver() throws InterruptedException {
        while (true) {
            stamp();
            Thread.sleep(10);
        }
    }

    static void deadlines() throws InterruptedException {
        for (int i = 0; i < 2; i++) {
            long end = System.currentTimeMillis() + 3_600_000;
            while (System.currentTimeMillis() < end) Thread.sleep(1);
        }
    }

    static void lostSignal() throws InterruptedException {
        start(() -> {
            synchronized (LOCK) {
                LOCK.notify();
            }
        });
        synchronized (LOCK) {
            LOCK.wait();
        }
    }

    static void catchingUp() throws InterruptedException {
        ScheduledExecutorService pool = new ScheduledThreadPoolExecutor(1);
        CountDownLatch latch = new CountDownLatch(1);
        pool.scheduleAtFixedRate(latch::countDown, 0, 10, MILLISECONDS);
        latch.await();
        pool.shutdownNow();
    }

    static void neverStopped() throws InterruptedException {
        while (!stop) {
            stamp();
            Thread.sleep(1);
        }
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "periodic-clock" -> periodic(Endless::stamp, () -> Thread.sleep(50)); // verified
            case "periodic-count" -> awaitRounds(20, true); // verified
            case "after-many-rounds" -> awaitRounds(200, false); // assertion
            case "polled" -> periodic(Endless::tick, () -> { while (TICKS.get() < 20) Thread.sleep(1); }); // verified
            case "spun-for" -> periodic(Endless::tick, () -> { while (TICKS.get() < 20) Thread.yield(); }); // verified
            case "stopped-by-a-task" -> stoppedByATask(); // verified
            case "sleep" -> heartbeat(() -> Thread.sleep(10)); // verified
            case "wait" -> heartbeat(Endless::timedWait); // verified
            case "park" -> heartbeat(() -> LockSupport.parkNanos(1000)); // verified
            case "await-nanos" -> heartbeat(Endless::awaitNanos); // verified
            case "by-design" -> forEver(); // verified
            case "deadlines" -> deadlines(); // verified
            case "lost-signal" -> periodic(Endless::tick, Endless::lostSignal); // deadlock
            case "catching-up" -> catchingUp(); // verified
            case "never-stopped" -> neverStopped(); // inconclusive
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}
