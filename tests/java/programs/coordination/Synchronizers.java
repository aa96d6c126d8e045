import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.*;
import java.util.concurrent.locks.*;

/** Parking, synchronizers and blocking queues. Each scenario gives its outcome. */
public class Synchronizers {
    interface Body {
        void run() throws Exception;
    }

    static final class Mutex extends AbstractQueuedSynchronizer {
        @Override
        protected boolean tryAcquire(int unused) {
            if (!compareAndSetState(0, 1)) return false;
            setExclusiveOwnerThread(Thread.currentThread());
            return true;
        }

        @Override
        protected boolean tryRelease(int unused) {
            setExclusiveOwnerThread(null);
            setState(0);
            return true;
        }

        @Override
        protected boolean isHeldExclusively() {
            return getExclusiveOwnerThread() == Thread.currentThread();
        }

        Condition newCondition() {
            return new ConditionObject();
        }
    }

    record Due(String name, long at) implements Delayed {
        public long getDelay(TimeUnit unit) {
            return unit.convert(at - System.nanoTime(), TimeUnit.NANOSECONDS);
        }

        public int compareTo(Delayed other) {
            return Long.signum(at - ((Due) other).at);
        }
    }

    String log = "";
    volatile String seen = "";

    static String attempt(Body body) {
        try {
            body.run();
            return "ok";
        } catch (Exception e) {
            return e.getClass().getSimpleName();
        }
    }

    Thread start(Body body) {
        Thread thread = new Thread(() -> {
            String how = attempt(body);
            if (!how.equals("ok")) seen = how;
        });
        thread.start();
        return thread;
    }

    String after(Thread... threads) throws InterruptedException {
        for (Thread thread : threads) thread.join();
        return log + seen;
    }

    String alone() throws Exception {
        Semaphore permits = new Semaphore(2);
        log += permits.tryAcquire(3) + " " + permits.tryAcquire() + " " + permits.drainPermits();
        log += " " + permits.tryAcquire(1, TimeUnit.NANOSECONDS) + " " + attempt(() -> permits.release(-1));
        CountDownLatch open = new CountDownLatch(1);
        open.countDown();
        open.countDown();
        Thread.currentThread().interrupt();
        log += " " + open.getCount() + " " + attempt(open::await) + " " + attempt(open::await);

        ReentrantReadWriteLock lock = new ReentrantReadWriteLock();
        lock.writeLock().lock();
        lock.readLock().lock();
        lock.writeLock().unlock();
        log += " " + lock.writeLock().tryLock() + " " + lock.getReadLockCount();
        lock.readLock().unlock();
        log += " " + attempt(lock.readLock()::unlock);

        StampedLock stamped = new StampedLock();
        long early = stamped.tryOptimisticRead();
        long read = stamped.readLock();
        log += " " + stamped.validate(early) + " " + stamped.tryWriteLock();
        long write = stamped.tryConvertToWriteLock(read);
        log += " " + stamped.validate(early) + " " + stamped.validate(write) + " " + stamped.tryOptimisticRead();
        stamped.unlockRead(stamped.tryConvertToReadLock(write));
        log += " " + attempt(() -> stamped.unlockWrite(write)) + " " + stamped.isReadLocked();

        LinkedTransferQueue<String> queue = new LinkedTransferQueue<>(java.util.List.of("a", "b", "c"));
        log += " " + queue.tryTransfer("d") + " " + queue.remove("b") + " " + queue + queue.size();
        return log + " " + new SynchronousQueue<>().offer(1);
    }

    String permitIsKept() {
        LockSupport.unpark(Thread.currentThread());
        LockSupport.park();
        Thread.currentThread().interrupt();
        LockSupport.park();
        return "flag " + Thread.interrupted();
    }

    String permitIsLost() throws Exception {
        CountDownLatch latch = new CountDownLatch(1);
        Thread waiter = start(() -> {
            latch.await();
            LockSupport.park();
        });
        LockSupport.unpark(waiter);
        latch.countDown();
        return after(waiter);
    }

    String lateInterrupt() throws Exception {
        CountDownLatch latch = new CountDownLatch(1);
        Thread waiter = start(() -> {
            latch.await();
            seen = "passed";
        });
        waiter.interrupt();
        latch.countDown();
        return after(waiter);
    }

    String semaphoreOrder(boolean fair) throws Exception {
        Semaphore permits = new Semaphore(0, fair);
        Thread first = start(() -> {
            permits.acquire();
            log += "a";
            permits.release();
        });
        while (!permits.hasQueuedThreads()) Thread.yield();
        permits.release();
        permits.acquire();
        log += "m";
        permits.release();
        return after(first);
    }

    String largeRequestFirst() throws Exception {
        Semaphore permits = new Semaphore(0);
        Thread large = start(() -> permits.acquire(2));
        Thread small = start(() -> {
            permits.acquire();
            permits.release(2);
        });
        permits.release();
        return after(large, small);
    }

    String writerHoldsUpReaders() throws Exception {
        ReadWriteLock lock = new ReentrantReadWriteLock();
        lock.readLock().lock();
        start(() -> {
            lock.writeLock().lock();
            lock.writeLock().unlock();
        });
        start(() -> {
            lock.readLock().lock();
            lock.readLock().unlock();
        }).join();
        lock.readLock().unlock();
        return "";
    }

    String signalled(Body lock, Body unlock, Condition ready) throws Exception {
        Thread waiter = start(() -> {
            lock.run();
            while (log.isEmpty()) ready.await();
            log += "b";
            unlock.run();
        });
        lock.run();
        log += "a";
        ready.signal();
        unlock.run();
        return after(waiter);
    }

    String writeCondition() throws Exception {
        Lock lock = new ReentrantReadWriteLock().writeLock();
        return signalled(lock::lock, lock::unlock, lock.newCondition());
    }

    String ownSynchronizer() throws Exception {
        Mutex mutex = new Mutex();
        return signalled(() -> mutex.acquire(1), () -> mutex.release(1), mutex.newCondition());
    }

    String stamped() throws Exception {
        StampedLock lock = new StampedLock();
        long early = lock.tryOptimisticRead();
        Thread writer = start(() -> {
            long stamp = lock.writeLock();
            log = "w";
            lock.unlockWrite(stamp);
        });
        long stamp = lock.readLock();
        String outcome = log + lock.validate(early);
        lock.unlockRead(stamp);
        writer.join();
        return outcome;
    }

    String phases() throws Exception {
        Phaser phaser = new Phaser(2);
        CyclicBarrier barrier = new CyclicBarrier(2, () -> log += "c");
        Thread other = start(() -> {
            log += "a";
            phaser.arriveAndAwaitAdvance();
            phaser.arriveAndDeregister();
            barrier.await();
        });
        phaser.awaitAdvanceInterruptibly(phaser.arrive());
        log += "b";
        int phase = phaser.arriveAndAwaitAdvance();
        barrier.await();
        return after(other) + phase;
    }

    String exchange() throws Exception {
        Exchanger<String> exchanger = new Exchanger<>();
        Thread other = start(() -> log = exchanger.exchange("a"));
        String[] got = {""};
        if (!attempt(() -> got[0] = exchanger.exchange("m", 1, SECONDS)).equals("ok")) other.interrupt();
        return after(other) + got[0];
    }

    String handOver(BlockingQueue<String> queue) throws Exception {
        Thread producer = start(() -> {
            queue.put("b");
            queue.put("a");
        });
        String both = queue.take() + queue.take();
        return after(producer) + both;
    }

    String queues() throws Exception {
        return handOver(new SynchronousQueue<>()) + handOver(new LinkedTransferQueue<>())
                + handOver(new LinkedBlockingDeque<>(1)) + handOver(new PriorityBlockingQueue<>());
    }

    String offerNeedsTaker() throws Exception {
        SynchronousQueue<String> queue = new SynchronousQueue<>();
        Thread taker = start(() -> log = queue.take());
        if (!queue.offer("offered")) queue.put("put");
        return after(taker);
    }

    String delays() throws Exception {
        DelayQueue<Due> queue = new DelayQueue<>();
        long now = System.nanoTime();
        queue.put(new Due("b", now + 2000));
        queue.put(new Due("a", now + 1000));
        return queue.take().name + queue.take().name + (System.nanoTime() - now >= 2000);
    }

    String groups() throws Exception {
        ThreadGroup group = new ThreadGroup("own") {
            @Override
            public void uncaughtException(Thread thread, Throwable thrown) {
                log += thread.getThreadGroup().getName() + " " + thrown.getMessage() + " ";
            }
        };
        Thread thread = new Thread(group, () -> {
            throw new IllegalStateException("thrown");
        });
        log += thread.getState() + " ";
        thread.start();
        return after(thread) + thread.getState() + " " + group.getParent().getName();
    }

    public static void main(String[] args) throws Exception {
        for (String scenario : args) {
            Synchronizers test = new Synchronizers();
            System.out.println(switch (scenario) {
                case "alone" -> test.alone();
                case "permit-is-kept" -> test.permitIsKept();
                case "permit-is-lost" -> test.permitIsLost();
                case "late-interrupt" -> test.lateInterrupt();
                case "unfair-semaphore" -> test.semaphoreOrder(false);
                case "fair-semaphore" -> test.semaphoreOrder(true);
                case "large-request-first" -> test.largeRequestFirst();
                case "writer-holds-up-readers" -> test.writerHoldsUpReaders();
                case "write-condition" -> test.writeCondition();
                case "own-synchronizer" -> test.ownSynchronizer();
                case "stamped" -> test.stamped();
                case "phases" -> test.phases();
                case "exchange" -> test.exchange();
                case "queues" -> test.queues();
                case "offer-needs-taker" -> test.offerNeedsTaker();
                case "delays" -> test.delays();
                case "groups" -> test.groups();
                default -> throw new IllegalArgumentException(scenario);
            });
        }
    }
}
