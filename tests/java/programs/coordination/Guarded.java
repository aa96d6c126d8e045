import java.util.concurrent.*;
import java.util.concurrent.locks.*;

/** Contracts of methods that each kind of lock guards. Two threads call the chosen one. */
public class Guarded {
    final Semaphore permit = new Semaphore(1);
    final ReadWriteLock readWrite = new ReentrantReadWriteLock();
    final StampedLock stamped = new StampedLock();
    final Mutex mutex = new Mutex();
    final ExecutorService pool = Executors.newCachedThreadPool();
    int count;
    int left;
    int right;

    //@ invariant left == right;

    //@ assignable count;
    //@ ensures count == \old(count) + 1;
    void underPermit() {
        permit.acquireUninterruptibly();
        count++;
        permit.release();
    }

    //@ assignable left, right;
    //@ ensures left == \old(left) + 1;
    void under(Lock lock) {
        lock.lock();
        left++;
        right++;
        lock.unlock();
    }

    //@ assignable left, right;
    void underMutex() {
        mutex.acquire(1);
        left++;
        right++;
        mutex.release(1);
    }

    //@ assignable \nothing;
    void submits() {
        pool.execute(() -> {});
    }

    //@ assignable \nothing;
    void shutsDown() {
        pool.shutdown();
    }

    public static void main(String[] args) {
        Guarded it = new Guarded();
        Runnable call = switch (args[0]) {
            case "semaphore" -> it::underPermit;
            case "write-lock" -> () -> it.under(it.readWrite.writeLock());
            case "stamped" -> () -> it.under(it.stamped.asWriteLock());
            case "own-synchronizer" -> it::underMutex;
            case "read-lock" -> () -> it.under(it.readWrite.readLock());
            case "submits" -> it::submits;
            case "shuts-down" -> it::shutsDown;
            default -> throw new IllegalArgumentException(args[0]);
        };
        new Thread(call).start();
        call.run();
    }
}

final class Mutex extends AbstractQueuedSynchronizer {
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
}
