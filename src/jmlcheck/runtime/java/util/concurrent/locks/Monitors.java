package java.util.concurrent.locks;

import java.util.concurrent.Semaphore;
import jmlcheck.vm.Vm;

/** Tells clauses, and the questions about threads, which of the kernel's monitors stands behind a lock. */
public final class Monitors {
    private Monitors() {}

    public static Object of(Object lock) {
        if (lock instanceof ReentrantLock reentrant) {
            return reentrant.monitor;
        } else if (lock instanceof ReentrantReadWriteLock both) {
            return both.monitor;
        } else if (lock instanceof ReentrantReadWriteLock.ReadLock read) {
            return read.monitor;
        } else if (lock instanceof ReentrantReadWriteLock.WriteLock write) {
            return write.monitor;
        }
        if (lock instanceof Lock || lock instanceof ReadWriteLock || lock instanceof StampedLock
                || lock instanceof Semaphore) {
            Vm.unsupported("it cannot be told which thread holds a " + lock.getClass().getName()
                    + "; use a monitor, a ReentrantLock or a ReentrantReadWriteLock");
        }
        return lock;
    }

    /** Whether a thread parks to wait for this lock or condition of the kernel's. */
    public static boolean isParkedFor(Object awaited) {
        return awaited instanceof KernelLock || awaited instanceof LockCondition.WaitSet;
    }

    /** The thread that a JVM would name as the owner of what another has parked for, or null. */
    public static Thread ownerOf(Object blocker) {
        if (blocker instanceof AbstractOwnableSynchronizer synchronizer) {
            return synchronizer.getExclusiveOwnerThread();
        }
        return blocker instanceof KernelLock ? Vm.owner(blocker) : null;
    }

    public static boolean isWriteLock(Object lock) {
        return lock instanceof ReentrantReadWriteLock.WriteLock;
    }
}
