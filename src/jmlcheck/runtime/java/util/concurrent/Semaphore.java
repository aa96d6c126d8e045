package java.util.concurrent;

import java.io.Serializable;
import java.util.Collection;
import jmlcheck.vm.Gauge;
import jmlcheck.vm.Topics;
import jmlcheck.vm.Turnstile;
import jmlcheck.vm.Vm;
import jmlcheck.vm.Waits;

/**
 * While every request is for one permit, any waiter of an unfair semaphore could be the next, so
 * it needs no line. A larger request at the head of the line holds up smaller ones behind it.
 */
public class Semaphore implements Serializable {
    private static final class Line extends Turnstile {
        final Gauge permits = new Gauge();
        final boolean fair;

        Line(boolean fair) {
            this.fair = fair;
        }

        @Override
        protected boolean admits(int request) {
            return permits.level >= request;
        }

        @Override
        protected boolean passesLine(int request) {
            return !fair;
        }
    }

    private final Line line;

    public Semaphore(int permits) {
        this(permits, false);
    }

    public Semaphore(int permits, boolean fair) {
        line = new Line(fair);
        line.permits.level = permits;
    }

    private static int checked(int permits) {
        if (permits < 0) {
            throw new IllegalArgumentException();
        }
        return permits;
    }

    private int take(int permits, int mode, long nanos) {
        if (permits != 1) {
            Vm.track(Topics.SEMAPHORE_QUEUES);
        }
        int outcome = line.fair || Vm.tracked(Topics.SEMAPHORE_QUEUES)
                ? line.enter(permits, mode, nanos)
                : Waits.begin(line.permits, permits, mode, nanos);
        settle(outcome == Vm.DONE, permits);
        return outcome;
    }

    private void settle(boolean isGranted, int permits) {
        if (isGranted) {
            Vm.redoEntries(false);
            line.permits.level -= permits;
        }
        line.leave();
    }

    private boolean takeInterruptibly(int permits, int mode, long nanos) throws InterruptedException {
        Waits.checkInterrupt(mode);
        return Waits.succeeded(take(permits, mode, nanos));
    }

    private boolean takeAheadOfLine(int permits) {
        Vm.beginAtomic();
        boolean isGranted = line.admits(permits);
        settle(isGranted, permits);
        return isGranted;
    }

    private void add(int change, String complaint) {
        Vm.beginAtomic();
        long sum = line.permits.level + change;
        if (sum == (int) sum) {
            line.permits.level = sum;
        }
        line.leave();
        if (sum != (int) sum) {
            throw new Error(complaint);
        }
    }

    public void acquire() throws InterruptedException {
        takeInterruptibly(1, Vm.INTERRUPTIBLE, 0);
    }

    public void acquire(int permits) throws InterruptedException {
        takeInterruptibly(checked(permits), Vm.INTERRUPTIBLE, 0);
    }

    public void acquireUninterruptibly() {
        take(1, 0, 0);
    }

    public void acquireUninterruptibly(int permits) {
        take(checked(permits), 0, 0);
    }

    public boolean tryAcquire() {
        return takeAheadOfLine(1);
    }

    public boolean tryAcquire(int permits) {
        return takeAheadOfLine(checked(permits));
    }

    public boolean tryAcquire(long timeout, TimeUnit unit) throws InterruptedException {
        return takeInterruptibly(1, Waits.LIMITED, unit.toNanos(timeout));
    }

    public boolean tryAcquire(int permits, long timeout, TimeUnit unit) throws InterruptedException {
        return takeInterruptibly(checked(permits), Waits.LIMITED, unit.toNanos(timeout));
    }

    public void release() {
        add(1, "Maximum permit count exceeded");
    }

    public void release(int permits) {
        add(checked(permits), "Maximum permit count exceeded");
    }

    protected void reducePermits(int reduction) {
        add(-checked(reduction), "Permit count underflow");
    }

    public int drainPermits() {
        Vm.beginAtomic();
        int drained = (int) line.permits.level;
        settle(drained != 0, drained);
        return drained;
    }

    public int availablePermits() {
        return (int) line.permits.level;
    }

    public boolean isFair() {
        return line.fair;
    }

    public final boolean hasQueuedThreads() {
        return getQueueLength() > 0;
    }

    public final int getQueueLength() {
        Vm.track(Topics.SEMAPHORE_QUEUES);
        return line.length();
    }

    protected Collection<Thread> getQueuedThreads() {
        Vm.track(Topics.SEMAPHORE_QUEUES);
        return line.threads();
    }

    @Override
    public String toString() {
        return super.toString() + "[Permits = " + line.permits.level + "]";
    }
}
