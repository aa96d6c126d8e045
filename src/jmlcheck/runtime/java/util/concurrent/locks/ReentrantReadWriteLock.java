package java.util.concurrent.locks;

import java.io.Serializable;
import java.util.Collection;
import java.util.concurrent.TimeUnit;
import jmlcheck.vm.Vm;

/** One of the kernel's monitors, with shared holds. */
public class ReentrantReadWriteLock implements ReadWriteLock, Serializable {
    static final class Monitor extends KernelLock {
        final boolean fair;

        Monitor(boolean fair) {
            this.fair = fair;
        }

        /** Even an unfair lock needs its queue, since a waiting writer holds up new readers. */
        @Override
        int queueing() {
            return Vm.QUEUED | Vm.FAIR | (fair ? 0 : Vm.BARGES);
        }
    }

    public static class ReadLock implements Lock, Serializable {
        final Monitor monitor;

        protected ReadLock(ReentrantReadWriteLock lock) {
            monitor = lock.monitor;
        }

        @Override
        public void lock() {
            monitor.take(Vm.SHARED, false);
        }

        @Override
        public void lockInterruptibly() throws InterruptedException {
            KernelLock.succeeded(monitor.take(Vm.SHARED | Vm.INTERRUPTIBLE, false));
        }

        @Override
        public boolean tryLock() {
            return monitor.takeIfFree(Vm.SHARED);
        }

        @Override
        public boolean tryLock(long timeout, TimeUnit unit) throws InterruptedException {
            return monitor.takeWithin(Vm.SHARED, timeout, unit);
        }

        @Override
        public void unlock() {
            Vm.releaseShared(monitor);
        }

        @Override
        public Condition newCondition() {
            throw new UnsupportedOperationException();
        }

        @Override
        public String toString() {
            return super.toString() + "[Read locks = " + Vm.sharers(monitor) + "]";
        }
    }

    public static class WriteLock implements Lock, Serializable {
        final Monitor monitor;

        protected WriteLock(ReentrantReadWriteLock lock) {
            monitor = lock.monitor;
        }

        @Override
        public void lock() {
            monitor.take(0, false);
        }

        @Override
        public void lockInterruptibly() throws InterruptedException {
            KernelLock.succeeded(monitor.take(Vm.INTERRUPTIBLE, false));
        }

        @Override
        public boolean tryLock() {
            return monitor.takeIfFree(0);
        }

        @Override
        public boolean tryLock(long timeout, TimeUnit unit) throws InterruptedException {
            return monitor.takeWithin(0, timeout, unit);
        }

        @Override
        public void unlock() {
            Vm.release(monitor);
        }

        @Override
        public Condition newCondition() {
            return new LockCondition(monitor);
        }

        public boolean isHeldByCurrentThread() {
            return Vm.holdCount(monitor) > 0;
        }

        public int getHoldCount() {
            return Vm.holdCount(monitor);
        }

        @Override
        public String toString() {
            return super.toString() + monitor.status();
        }
    }

    final Monitor monitor;
    private final ReadLock readLock;
    private final WriteLock writeLock;

    public ReentrantReadWriteLock() {
        this(false);
    }

    public ReentrantReadWriteLock(boolean fair) {
        monitor = new Monitor(fair);
        readLock = new ReadLock(this);
        writeLock = new WriteLock(this);
    }

    @Override
    public ReadLock readLock() {
        return readLock;
    }

    @Override
    public WriteLock writeLock() {
        return writeLock;
    }

    public final boolean isFair() {
        return monitor.fair;
    }

    protected Thread getOwner() {
        return Vm.owner(monitor);
    }

    public int getReadLockCount() {
        return Vm.sharers(monitor);
    }

    public int getReadHoldCount() {
        return Vm.sharedHoldCount(monitor);
    }

    public boolean isWriteLocked() {
        return Vm.owner(monitor) != null;
    }

    public boolean isWriteLockedByCurrentThread() {
        return Vm.holdCount(monitor) > 0;
    }

    public int getWriteHoldCount() {
        return Vm.holdCount(monitor);
    }

    public final boolean hasQueuedThreads() {
        return Vm.queued(monitor) > 0;
    }

    public final int getQueueLength() {
        return Vm.queued(monitor);
    }

    public final boolean hasQueuedThread(Thread thread) {
        return monitor.isQueued(thread);
    }

    protected Collection<Thread> getQueuedThreads() {
        return monitor.queuedThreads();
    }

    protected Collection<Thread> getQueuedReaderThreads() {
        return monitor.queuedThreads(true);
    }

    protected Collection<Thread> getQueuedWriterThreads() {
        return monitor.queuedThreads(false);
    }

    protected Collection<Thread> getWaitingThreads(Condition condition) {
        return monitor.threadsWaitingOn(condition);
    }

    public boolean hasWaiters(Condition condition) {
        return monitor.waitersOn(condition) > 0;
    }

    public int getWaitQueueLength(Condition condition) {
        return monitor.waitersOn(condition);
    }

    @Override
    public String toString() {
        Vm.beginAtomic();
        Thread owner = Vm.owner(monitor);
        int readers = Vm.sharers(monitor);
        Vm.endAtomic();
        if (owner != null && owner != Vm.currentThread()) {
            Vm.incomplete("the text of a ReentrantReadWriteLock counts another thread's write holds as one");
        }
        int writers = owner == null ? 0 : Math.max(Vm.holdCount(monitor), 1);
        return super.toString() + "[Write locks = " + writers + ", Read locks = " + readers + "]";
    }
}
