package java.util.concurrent.locks;

import java.io.Serializable;
import java.util.concurrent.TimeUnit;
import jmlcheck.vm.Internal;
import jmlcheck.vm.Turnstile;
import jmlcheck.vm.Vm;
import jmlcheck.vm.Waits;

/** A stamp is the lock's version, above two bits for its kind. Any thread may unlock. */
public class StampedLock implements Serializable {
    private static final int OPTIMISTIC = 0;
    private static final int READ = 1;
    private static final int WRITE = 2;
    private static final int KINDS = 4;

    /** Its methods run in an atomic section. */
    private static final class State extends Turnstile {
        /** Goes up as the write lock is taken and as it is released, so it is even while held. */
        @Internal volatile long version = 1;
        @Internal volatile int readers;

        boolean isWriteLocked() {
            return version % 2 == 0;
        }

        @Override
        protected boolean admits(int kind) {
            return !isWriteLocked() && (kind != WRITE || readers == 0);
        }

        /** A reader that loses a race with another reader queues behind a waiting writer. */
        @Override
        protected boolean passesLine(int kind) {
            return kind == WRITE || readers == 0 || Vm.choose(0, 1) == 0;
        }

        boolean isCurrent(long stamp) {
            return stamp / KINDS == version && (stamp % KINDS != READ || readers > 0);
        }

        long grant(int kind) {
            if (kind == WRITE) {
                version++;
            } else if (kind == READ) {
                readers++;
            }
            return version * KINDS + kind;
        }

        void revoke(int kind) {
            if (kind == WRITE) {
                version++;
            } else if (kind == READ) {
                readers--;
            }
        }
    }

    private final class View implements Lock {
        private final int kind;

        View(int kind) {
            this.kind = kind;
        }

        @Override
        public void lock() {
            take(kind);
        }

        @Override
        public void lockInterruptibly() throws InterruptedException {
            take(kind, Vm.INTERRUPTIBLE, 0);
        }

        @Override
        public boolean tryLock() {
            return takeIfFree(kind) != 0;
        }

        @Override
        public boolean tryLock(long time, TimeUnit unit) throws InterruptedException {
            return take(kind, Waits.LIMITED, unit.toNanos(time)) != 0;
        }

        @Override
        public void unlock() {
            if (!releaseIfHeld(kind)) {
                throw new IllegalMonitorStateException();
            }
        }

        @Override
        public Condition newCondition() {
            throw new UnsupportedOperationException();
        }
    }

    private final class Views implements ReadWriteLock {
        private final View read = new View(READ);
        private final View write = new View(WRITE);

        @Override
        public Lock readLock() {
            return read;
        }

        @Override
        public Lock writeLock() {
            return write;
        }
    }

    private final State state = new State();
    private final Views views = new Views();

    public StampedLock() {}

    /** Ends the atomic section. */
    private long grantIf(boolean isGranted, int kind) {
        long stamp = 0;
        if (isGranted) {
            stamp = state.grant(kind);
            if (kind != OPTIMISTIC) {
                ContractHold.take(state);
                Vm.optimistic(state, Vm.LOCK);
            }
        }
        state.leave();
        return stamp;
    }

    private long take(int kind) {
        state.enter(kind, 0, 0);
        return grantIf(true, kind);
    }

    private long take(int kind, int mode, long nanos) throws InterruptedException {
        Waits.checkInterrupt(mode);
        int outcome = state.enter(kind, mode, nanos);
        long stamp = grantIf(outcome == Vm.DONE, kind);
        return Waits.succeeded(outcome) ? stamp : 0;
    }

    private long takeIfFree(int kind) {
        Vm.beginAtomic();
        return grantIf(state.admits(kind), kind);
    }

    private boolean releaseIfHeld(int kind) {
        Vm.beginAtomic();
        boolean isHeld = kind == WRITE ? state.isWriteLocked() : state.readers > 0;
        if (isHeld) {
            state.revoke(kind);
            ContractHold.drop(state);
        }
        state.leave();
        return isHeld;
    }

    private long convert(long stamp, int kind) {
        int old = (int) (stamp % KINDS);
        Vm.beginAtomic();
        if (old == OPTIMISTIC) {
            Vm.optimistic(state, Vm.VALIDATE);
        }
        int ownReads = old == READ ? 1 : 0;
        boolean isGranted = state.isCurrent(stamp) && (kind != WRITE || state.readers == ownReads);
        if (!isGranted || old == kind) {
            Vm.endAtomic();
            return isGranted ? stamp : 0;
        }
        state.revoke(old);
        if (kind == OPTIMISTIC) {
            ContractHold.drop(state);
        }
        return grantIf(true, kind);
    }

    private void release(boolean isOfRightKind, long stamp) {
        if (!isOfRightKind || convert(stamp, OPTIMISTIC) == 0) {
            throw new IllegalMonitorStateException();
        }
    }

    public long writeLock() {
        return take(WRITE);
    }

    public long readLock() {
        return take(READ);
    }

    public long writeLockInterruptibly() throws InterruptedException {
        return take(WRITE, Vm.INTERRUPTIBLE, 0);
    }

    public long readLockInterruptibly() throws InterruptedException {
        return take(READ, Vm.INTERRUPTIBLE, 0);
    }

    public long tryWriteLock() {
        return takeIfFree(WRITE);
    }

    public long tryReadLock() {
        return takeIfFree(READ);
    }

    public long tryWriteLock(long time, TimeUnit unit) throws InterruptedException {
        return take(WRITE, Waits.LIMITED, unit.toNanos(time));
    }

    public long tryReadLock(long time, TimeUnit unit) throws InterruptedException {
        return take(READ, Waits.LIMITED, unit.toNanos(time));
    }

    public long tryOptimisticRead() {
        long version = state.version;
        Vm.optimistic(state, Vm.BEGIN);
        return version % 2 == 0 ? 0 : version * KINDS + OPTIMISTIC;
    }

    public boolean validate(long stamp) {
        long version = state.version;
        Vm.optimistic(state, Vm.VALIDATE);
        return stamp / KINDS == version;
    }

    public void unlockWrite(long stamp) {
        release(isWriteLockStamp(stamp), stamp);
    }

    public void unlockRead(long stamp) {
        release(isReadLockStamp(stamp), stamp);
    }

    public void unlock(long stamp) {
        release(isLockStamp(stamp), stamp);
    }

    public boolean tryUnlockWrite() {
        return releaseIfHeld(WRITE);
    }

    public boolean tryUnlockRead() {
        return releaseIfHeld(READ);
    }

    public long tryConvertToWriteLock(long stamp) {
        return convert(stamp, WRITE);
    }

    public long tryConvertToReadLock(long stamp) {
        return convert(stamp, READ);
    }

    public long tryConvertToOptimisticRead(long stamp) {
        long converted = convert(stamp, OPTIMISTIC);
        Vm.optimistic(state, Vm.BEGIN);
        return converted;
    }

    public boolean isWriteLocked() {
        return state.isWriteLocked();
    }

    public boolean isReadLocked() {
        return state.readers > 0;
    }

    public int getReadLockCount() {
        return state.readers;
    }

    public static boolean isWriteLockStamp(long stamp) {
        return stamp % KINDS == WRITE;
    }

    public static boolean isReadLockStamp(long stamp) {
        return stamp % KINDS == READ;
    }

    public static boolean isLockStamp(long stamp) {
        return stamp % KINDS != OPTIMISTIC;
    }

    public static boolean isOptimisticReadStamp(long stamp) {
        return stamp != 0 && stamp % KINDS == OPTIMISTIC;
    }

    @Override
    public String toString() {
        Vm.beginAtomic();
        boolean isWritten = state.isWriteLocked();
        int readers = state.readers;
        Vm.endAtomic();
        return super.toString()
                + (isWritten ? "[Write-locked]" : readers == 0 ? "[Unlocked]" : "[Read-locks:" + readers + "]");
    }

    public Lock asReadLock() {
        return views.read;
    }

    public Lock asWriteLock() {
        return views.write;
    }

    public ReadWriteLock asReadWriteLock() {
        return views;
    }
}
