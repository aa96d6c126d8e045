package jdk.internal.jmx;

import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.lang.management_Patch.ThreadInfo_Patch;
import java.util.ArrayList;
import java.util.List;
import jmlcheck.vm.Refusal;
import jmlcheck.vm.Topics;
import jmlcheck.vm.Vm;

/** The program's platform threads. It measures no times. */
public final class ThreadBean extends PlatformBean implements ThreadMXBean {
    public static final ThreadBean ONLY = new ThreadBean();

    private ThreadBean() {
        super("Threading");
    }

    // Counts.

    @Override
    public int getThreadCount() {
        return LiveThreads.count();
    }

    @Override
    public int getPeakThreadCount() {
        return LiveThreads.peak();
    }

    @Override
    public void resetPeakThreadCount() {
        LiveThreads.resetPeak();
    }

    @Override
    public long getTotalStartedThreadCount() {
        return LiveThreads.started();
    }

    @Override
    public long[] getAllThreadIds() {
        return idsOf(LiveThreads.ofPlatform());
    }

    @Override
    public int getDaemonThreadCount() {
        int count = 0;
        for (Thread each : LiveThreads.ofPlatform()) {
            count += each.isDaemon() ? 1 : 0;
        }
        return count;
    }

    private static long[] idsOf(List<Thread> threads) {
        long[] ids = new long[threads.size()];
        for (int at = 0; at < ids.length; at++) {
            ids[at] = threads.get(at).threadId();
        }
        return ids;
    }

    // Deadlocks. A cycle of untimed waits for the kernel's locks is a violation before anyone can ask.

    @Override
    public long[] findMonitorDeadlockedThreads() {
        return null;
    }

    @Override
    public long[] findDeadlockedThreads() {
        Vm.track(Topics.DEADLOCK_QUERIES);
        if (!Vm.tracked(Topics.THREAD_STATES)) {
            return null;
        }
        List<Thread> found = new ArrayList<>();
        Vm.beginAtomic();
        List<Thread> threads = LiveThreads.ofPlatform();
        for (Thread each : threads) {
            if (waitsForItself(each, threads.size())) {
                found.add(each);
            }
        }
        Vm.endAtomic();
        return found.isEmpty() ? null : idsOf(found);
    }

    private static boolean waitsForItself(Thread thread, int longestCycle) {
        Thread next = thread;
        for (int length = 0; length < longestCycle && next != null; length++) {
            next = ThreadStatus.holderAheadOf(next);
            if (next == thread) {
                return true;
            }
        }
        return false;
    }

    // Snapshots.

    @Override
    public ThreadInfo getThreadInfo(long id) {
        return getThreadInfo(id, 0);
    }

    @Override
    public ThreadInfo getThreadInfo(long id, int depth) {
        return getThreadInfo(new long[] {id}, depth)[0];
    }

    @Override
    public ThreadInfo[] getThreadInfo(long[] ids) {
        return getThreadInfo(ids, 0);
    }

    @Override
    public ThreadInfo[] getThreadInfo(long[] ids, int depth) {
        return getThreadInfo(ids, false, false, depth);
    }

    @Override
    public ThreadInfo[] getThreadInfo(long[] ids, boolean monitors, boolean synchronizers) {
        return getThreadInfo(ids, monitors, synchronizers, Integer.MAX_VALUE);
    }

    @Override
    public ThreadInfo[] dumpAllThreads(boolean monitors, boolean synchronizers) {
        return dumpAllThreads(monitors, synchronizers, Integer.MAX_VALUE);
    }

    @Override
    public ThreadInfo[] dumpAllThreads(boolean monitors, boolean synchronizers, int depth) {
        checkDepth(depth);
        Vm.beginAtomic();
        ThreadInfo[] infos = getThreadInfo(getAllThreadIds(), monitors, synchronizers, depth);
        Vm.endAtomic();
        return infos;
    }

    @Override
    public ThreadInfo[] getThreadInfo(long[] ids, boolean monitors, boolean synchronizers, int depth) {
        long[] wanted = ids.clone();
        for (long id : wanted) {
            checkId(id);
        }
        checkDepth(depth);
        ThreadInfo[] infos = new ThreadInfo[wanted.length];
        Vm.beginAtomic();
        for (Thread each : LiveThreads.ofPlatform()) {
            for (int at = 0; at < wanted.length; at++) {
                if (each.threadId() == wanted[at]) {
                    infos[at] = (ThreadInfo) (Object) new ThreadInfo_Patch(each, depth, monitors || synchronizers);
                }
            }
        }
        Vm.endAtomic();
        return infos;
    }

    private static void checkId(long id) {
        if (id <= 0) {
            throw new IllegalArgumentException("Invalid thread ID parameter: " + id);
        }
    }

    private static void checkDepth(int depth) {
        if (depth < 0) {
            throw new IllegalArgumentException("Invalid maxDepth parameter: " + depth);
        }
    }

    @Override
    public boolean isObjectMonitorUsageSupported() {
        return true;
    }

    @Override
    public boolean isSynchronizerUsageSupported() {
        return true;
    }

    // Times.

    private static long noTime() {
        Vm.assumption("The measuring of threads' processor time is switched off.");
        return -1;
    }

    @Override
    public boolean isThreadCpuTimeSupported() {
        return true;
    }

    @Override
    public boolean isCurrentThreadCpuTimeSupported() {
        return true;
    }

    @Override
    public boolean isThreadCpuTimeEnabled() {
        return noTime() >= 0;
    }

    @Override
    public long getCurrentThreadCpuTime() {
        return noTime();
    }

    @Override
    public long getCurrentThreadUserTime() {
        return noTime();
    }

    @Override
    public long getThreadCpuTime(long id) {
        checkId(id);
        return noTime();
    }

    @Override
    public long getThreadUserTime(long id) {
        return getThreadCpuTime(id);
    }

    @Override
    public boolean isThreadContentionMonitoringSupported() {
        return true;
    }

    @Override
    public boolean isThreadContentionMonitoringEnabled() {
        return false;
    }

    @Override
    public void setThreadCpuTimeEnabled(boolean on) {
        refuseIf(on);
    }

    @Override
    public void setThreadContentionMonitoringEnabled(boolean on) {
        refuseIf(on);
    }

    private static void refuseIf(boolean measures) {
        if (measures) {
            throw Refusal.of("measuring the times of threads (ThreadMXBean)");
        }
    }
}
