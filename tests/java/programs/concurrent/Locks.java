import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;

/** ReentrantLock and Condition. Each scenario prints its outcome in one piece. */
public class Locks {
    interface Body {
        void run() throws InterruptedException;
    }

    final ReentrantLock lock;
    final Condition ready;
    volatile int arrived;
    String log = "";

    Locks(boolean fair) {
        lock = new ReentrantLock(fair);
        ready = lock.newCondition();
    }

    static void outcome(Object value) {
        System.out.print(value);
    }

    Thread start(Body body) {
        Thread thread = new Thread(() -> {
            try {
                body.run();
            } catch (InterruptedException e) {
                outcome("interrupted, holds " + lock.getHoldCount());
                while (lock.isHeldByCurrentThread()) lock.unlock();
            }
        });
        thread.start();
        return thread;
    }

    void locked(Body body) throws InterruptedException {
        lock.lock();
        body.run();
        lock.unlock();
    }

    void note(String text) throws InterruptedException {
        locked(() -> log += text);
    }

    void excludes() throws InterruptedException {
        Thread other = start(() -> note("a"));
        note("b");
        other.join();
        outcome(log);
    }

    void monitorIsAnotherLock() throws InterruptedException {
        start(() -> note("a"));
        synchronized (lock) {
            log += "b";
        }
    }

    void oppositeOrder() throws InterruptedException {
        Locks second = new Locks(false);
        start(() -> locked(() -> second.note("a")));
        second.locked(() -> note("b"));
    }

    void attempt(boolean timed) throws InterruptedException {
        start(() -> note("a"));
        boolean taken = timed ? lock.tryLock(1, TimeUnit.DAYS) : lock.tryLock();
        outcome(taken);
        if (taken) lock.unlock();
    }

    void inspects() {
        start(() -> note("a"));
        outcome(lock.isLocked());
    }

    void interruptsLock(boolean interruptible) throws InterruptedException {
        lock.lock();
        Thread other = start(interruptible ? lock::lockInterruptibly : lock::lock);
        other.interrupt();
        other.join();
    }

    void order() throws InterruptedException {
        lock.lock();
        Thread first = start(() -> note("a"));
        while (!lock.hasQueuedThreads()) Thread.yield();
        Thread second = start(() -> note("b"));
        while (lock.getQueueLength() < 2) Thread.yield();
        lock.unlock();
        note("m");
        first.join();
        second.join();
        outcome(log);
    }

    void barges() throws InterruptedException {
        lock.lock();
        Thread queued = start(() -> note("a"));
        while (!lock.hasQueuedThreads()) Thread.yield();
        lock.unlock();
        if (lock.tryLock()) {
            log += "m";
            lock.unlock();
        }
        queued.join();
        outcome(log);
    }

    /** Returns once the new thread has the lock, which it gives up only by waiting. */
    Thread waiter(Body waiting) {
        int before = arrived;
        Thread thread = start(() -> locked(() -> {
            arrived++;
            waiting.run();
        }));
        while (arrived == before) Thread.yield();
        return thread;
    }

    Thread waiter(String name) {
        return waiter(() -> {
            ready.await();
            log += name;
        });
    }

    void signalsOldest() throws InterruptedException {
        Thread a = waiter("a");
        Thread b = waiter("b");
        locked(ready::signal);
        a.join();
        locked(() -> {
            log += lock.getWaitQueueLength(ready);
            ready.signal();
        });
        b.join();
        outcome(log);
    }

    void signalsAll() throws InterruptedException {
        Thread a = waiter("a");
        Thread b = waiter("b");
        locked(ready::signalAll);
        note("m");
        a.join();
        b.join();
        outcome(log);
    }

    void wrongWake(Body wake) throws InterruptedException {
        waiter("a");
        locked(wake);
    }

    void notifiesCondition() {
        synchronized (ready) {
            ready.notifyAll();
        }
    }

    void interruptsAwait() {
        waiter(() -> locked(() -> {
            while (true) ready.await();
        })).interrupt();
    }

    void signalThenInterrupt() throws InterruptedException {
        Thread a = waiter(() -> {
            ready.await();
            outcome("signalled, flag " + Thread.interrupted());
        });
        locked(() -> {
            ready.signal();
            a.interrupt();
        });
    }

    /** Either the first waiter takes the signal, or it throws and the second gets it. */
    void interruptThenSignal() throws InterruptedException {
        Thread a = waiter(() -> {
            ready.await();
            outcome("signalled, flag " + Thread.interrupted());
            ready.signal();
        });
        Thread b = waiter("b");
        locked(() -> {
            a.interrupt();
            ready.signal();
        });
        b.join();
    }

    /** An interrupted waiter joins the lock's queue, and keeps its place there. */
    void interruptedQueues() throws InterruptedException {
        Thread a = waiter(() -> {
            try {
                ready.await();
            } catch (InterruptedException e) {
                log += "a";
            }
        });
        lock.lock();
        a.interrupt();
        while (!lock.hasQueuedThreads()) Thread.yield();
        lock.unlock();
        locked(() -> outcome(log + "m"));
    }

    void uninterruptible() throws InterruptedException {
        waiter(() -> {
            ready.awaitUninterruptibly();
            outcome(log + ", flag " + Thread.interrupted());
        }).interrupt();
        locked(() -> {
            log = "signalled";
            ready.signal();
        });
    }

    void timedAwait() throws InterruptedException {
        waiter(() -> outcome(ready.await(1, TimeUnit.SECONDS) + log));
        locked(() -> {
            log = " with " + lock.getWaitQueueLength(ready) + " waiting";
            ready.signal();
        });
    }

    void timeLeft() throws InterruptedException {
        waiter(() -> outcome(Long.signum(ready.awaitNanos(1_000_000))));
        locked(ready::signal);
    }

    void spurious() throws InterruptedException {
        waiter(() -> {
            ready.await();
            outcome("woke " + log);
        });
        locked(() -> {
            log = "signalled";
            ready.signal();
        });
    }

    /** A JDK class that is built on the lock and its conditions. */
    void blockingQueue() throws InterruptedException {
        BlockingQueue<String> queue = new ArrayBlockingQueue<>(1);
        start(() -> queue.put("a"));
        start(() -> queue.put("b"));
        outcome(queue.take() + queue.take());
    }

    public static void main(String[] args) throws InterruptedException {
        Locks it = new Locks(args[0].startsWith("fair-"));
        switch (args[0]) {
            case "excludes" -> it.excludes();
            case "monitor-is-another-lock" -> it.monitorIsAnotherLock();
            case "opposite-order" -> it.oppositeOrder();
            case "try" -> it.attempt(false);
            case "try-timed" -> it.attempt(true);
            case "inspects" -> it.inspects();
            case "interruptible" -> it.interruptsLock(true);
            case "fair-interruptible" -> it.interruptsLock(true);
            case "not-interruptible" -> it.interruptsLock(false);
            case "order" -> it.order();
            case "fair-order" -> it.order();
            case "fair-barges" -> it.barges();
            case "signals-oldest" -> it.signalsOldest();
            case "signals-all" -> it.signalsAll();
            case "fair-signals-all" -> it.signalsAll();
            case "other-condition" -> it.wrongWake(it.lock.newCondition()::signalAll);
            case "notify-is-no-signal" -> it.wrongWake(it::notifiesCondition);
            case "interrupts-await" -> it.interruptsAwait();
            case "signal-then-interrupt" -> it.signalThenInterrupt();
            case "interrupt-then-signal" -> it.interruptThenSignal();
            case "fair-interrupted-queues" -> it.interruptedQueues();
            case "uninterruptible" -> it.uninterruptible();
            case "timed-await" -> it.timedAwait();
            case "time-left" -> it.timeLeft();
            case "spurious" -> it.spurious();
            case "blocking-queue" -> it.blockingQueue();
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}
