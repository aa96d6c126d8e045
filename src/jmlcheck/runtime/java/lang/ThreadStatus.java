package java.lang;

import java.util.concurrent.locks.Monitors;
import jmlcheck.vm.Gauge;
import jmlcheck.vm.Internal;
import jmlcheck.vm.Quiet;
import jmlcheck.vm.Topics;
import jmlcheck.vm.Vm;

/**
 * What a thread waits for. The kernel knows that of locks and conditions. Before any other wait, the
 * thread writes it here, in a step of its own. Threads have no status until some path asks for one.
 */
public final class ThreadStatus {
    /** Null unless it sleeps, joins or waits for a gauge. */
    @Internal private volatile Thread.State resting;
    /** The thread or the gauge. */
    @Internal private volatile Object subject;
    @Internal private volatile Object blocker;
    // Of its latest lock or condition. They are read only while the kernel has it in that wait.
    @Quiet private boolean isTimed;
    @Quiet private boolean isShared;

    // For the thread that waits.

    private static ThreadStatus own() {
        return Vm.tracked(Topics.THREAD_STATES) ? Vm.currentThread().status : null;
    }

    /** Comes before Vm.acquire or Vm.await, and gives what the latter adds to its mode. */
    public static int expect(boolean isTimed, boolean isShared) {
        ThreadStatus own = own();
        if (own == null) {
            return 0;
        }
        own.isTimed = isTimed;
        own.isShared = isShared;
        return Vm.QUEUED;
    }

    /** As Vm.awaitLevel. The mode cannot say whether it is timed, since a long time-out counts as none. */
    public static int awaitLevel(Gauge gauge, int mode, long threshold, boolean isTimed, Object subject) {
        ThreadStatus own = own();
        if (own == null || !Vm.mayChoose() || (mode & Vm.ELAPSED) != 0) {
            return Vm.awaitLevel(gauge, mode, threshold);
        }
        Vm.beginAtomic();
        if ((mode & Vm.INTERRUPTIBLE) != 0 && Vm.currentThread().interrupted) {
            return Vm.INTERRUPTED;
        }
        if (gauge.level >= threshold) {
            return Vm.DONE;
        }
        own.rest(isTimed, subject);
        Vm.endAtomic();
        int outcome = Vm.awaitLevel(gauge, mode, threshold);
        own.rise();
        return outcome;
    }

    /** As Vm.join, for an interruptible mode. */
    static int join(Thread thread, int mode, boolean isTimed) {
        Vm.beginAtomic();
        boolean isAlive = Vm.isAlive(thread);
        if (isAlive) {
            beginWait(isTimed, thread);
        }
        Vm.endAtomic();
        int outcome = isAlive ? Vm.join(thread, mode) : Vm.DONE;
        endWait();
        return outcome;
    }

    /** For a wait that an interrupt ends before it has begun. */
    static void beginWait(boolean isTimed, Object subject) {
        ThreadStatus own = own();
        if (own != null && Vm.mayChoose()) {
            Vm.beginAtomic();
            if (!Vm.currentThread().interrupted) {
                own.rest(isTimed, subject);
            }
            Vm.endAtomic();
        }
    }

    static void endWait() {
        ThreadStatus own = own();
        if (own != null && Vm.mayChoose()) {
            Vm.beginAtomic();
            own.rise();
            Vm.endAtomic();
        }
    }

    private void rest(boolean isTimed, Object subject) {
        resting = waiting(isTimed);
        this.subject = subject;
    }

    private void rise() {
        resting = null;
        subject = null;
    }

    public static void setBlocker(Object blocker) {
        ThreadStatus own = own();
        if (own != null) {
            own.blocker = blocker;
        }
    }

    /** For a lock that could be in a cycle which the kernel does not report as a deadlock. */
    public static void noteUnjudgedLock() {
        if (Vm.tracked(Topics.DEADLOCK_QUERIES)) {
            Vm.track(Topics.THREAD_STATES);
        }
    }

    // For the thread that asks.

    private static ThreadStatus of(Thread thread) {
        Vm.track(Topics.THREAD_STATES);
        Vm.track(Topics.LOCK_QUEUES);
        return thread.status;
    }

    private static Thread.State waiting(boolean isTimed) {
        return isTimed ? Thread.State.TIMED_WAITING : Thread.State.WAITING;
    }

    /** For a thread that has been started. */
    public static Thread.State stateOf(Thread thread) {
        ThreadStatus status = of(thread);
        Vm.beginAtomic();
        Thread.State state = thread.isAlive() ? status.state(thread) : Thread.State.TERMINATED;
        Vm.endAtomic();
        return state;
    }

    private Thread.State state(Thread thread) {
        int posture = Vm.posture(thread);
        if (posture == Vm.MOVING) {
            return resting == null ? Thread.State.RUNNABLE : resting;
        }
        if (posture != Vm.WAITING && !Monitors.isParkedFor(Vm.awaited(thread))) {
            return Thread.State.BLOCKED;
        }
        return waiting(isTimed && posture != Vm.GAVE_UP);
    }

    public static boolean asksToShare(Thread thread) {
        return of(thread).isShared;
    }

    public static Object blockerOf(Thread thread) {
        ThreadStatus status = of(thread);
        Vm.beginAtomic();
        Object subject = subjectOf(thread);
        boolean isModelled = subject instanceof Gauge || Monitors.isParkedFor(subject);
        Object blocker = isModelled ? subject : status.blocker;
        Vm.endAtomic();
        return blocker;
    }

    /** What it is blocked on, waits on or has parked for, or null. The caller has begun an atomic section. */
    public static Object subjectOf(Thread thread) {
        ThreadStatus status = of(thread);
        Object subject = Vm.posture(thread) != Vm.MOVING ? Vm.awaited(thread)
                : status.subject != null || status.resting == null ? status.subject : status.blocker;
        if (subject instanceof Gauge || Monitors.isParkedFor(subject)) {
            Vm.assumption("A thread that waits in a lock, synchronizer or future of the JDK's has an"
                    + " internal object as its blocker.");
        }
        return subject;
    }

    /** Who holds that, or null. The caller has begun an atomic section. */
    public static Thread ownerOfSubject(Thread thread) {
        Object subject = subjectOf(thread);
        boolean isMonitor = Vm.posture(thread) != Vm.MOVING && !Monitors.isParkedFor(subject);
        return isMonitor ? Vm.owner(subject) : Monitors.ownerOf(subject);
    }

    /** The same, unless the thread only waits to be notified. */
    public static Thread holderAheadOf(Thread thread) {
        return Vm.posture(thread) == Vm.WAITING ? null : ownerOfSubject(thread);
    }
}
