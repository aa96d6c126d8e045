package java.lang.management_Patch;

import java.lang.management.LockInfo;
import java.lang.management.MonitorInfo;
import java.util.Arrays;
import jmlcheck.vm.Refusal;
import jmlcheck.vm.Replaces;

/** The real class's getters, without the counts of waits and the lists of locks held. */
public final class ThreadInfo_Patch {
    private String threadName;
    private long threadId;
    private boolean daemon;
    private int priority;
    private Thread.State threadState;
    private LockInfo lock;
    private String lockName;
    private long lockOwnerId;
    private String lockOwnerName;
    private long blockedTime;
    private long waitedTime;
    private StackTraceElement[] stackTrace;
    private MonitorInfo[] lockedMonitors;
    private LockInfo[] lockedSynchronizers;
    private boolean shouldListLocks;

    /** The caller has begun an atomic section, in which the thread is alive. */
    @Replaces
    public ThreadInfo_Patch(Thread thread, int depth, boolean shouldListLocks) {
        threadName = thread.getName();
        threadId = thread.threadId();
        daemon = thread.isDaemon();
        priority = thread.getPriority();
        threadState = ThreadStatus.stateOf(thread);
        Object subject = ThreadStatus.subjectOf(thread);
        Thread owner = ThreadStatus.ownerOfSubject(thread);
        if (subject != null) {
            lock = new LockInfo(subject.getClass().getName(), System.identityHashCode(subject));
            lockName = lock.toString();
        }
        lockOwnerId = owner == null ? -1 : owner.threadId();
        lockOwnerName = owner == null ? null : owner.getName();
        blockedTime = waitedTime = -1;
        stackTrace = depth == 0 ? new StackTraceElement[0] : ThreadStacks.of(thread);
        stackTrace = Arrays.copyOf(stackTrace, Math.min(depth, stackTrace.length));
        lockedMonitors = new MonitorInfo[0];
        lockedSynchronizers = new LockInfo[0];
        this.shouldListLocks = shouldListLocks;
    }

    public long getBlockedCount() {
        throw Refusal.of("ThreadInfo.getBlockedCount");
    }

    public long getWaitedCount() {
        throw Refusal.of("ThreadInfo.getWaitedCount");
    }

    public MonitorInfo[] getLockedMonitors() {
        return unlessWanted(lockedMonitors);
    }

    public LockInfo[] getLockedSynchronizers() {
        return unlessWanted(lockedSynchronizers);
    }

    private <T> T[] unlessWanted(T[] none) {
        if (shouldListLocks) {
            throw Refusal.of("listing the locks that a thread holds (ThreadInfo)");
        }
        return none;
    }

    /** The real one asks for the locks held. */
    public String toString() {
        StringBuilder text = new StringBuilder("\"" + threadName + "\"" + (daemon ? " daemon" : ""));
        text.append(" prio=" + priority + " Id=" + threadId + " " + threadState);
        text.append(lockName == null ? "" : " on " + lockName);
        text.append(lockOwnerName == null ? "" : " owned by \"" + lockOwnerName + "\" Id=" + lockOwnerId);
        for (StackTraceElement frame : stackTrace) {
            text.append("\n\tat " + frame);
        }
        return text.append("\n\n").toString();
    }
}
