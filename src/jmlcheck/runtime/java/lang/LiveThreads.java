package java.lang;

import java.util.ArrayList;
import java.util.List;
import jmlcheck.vm.Internal;
import jmlcheck.vm.Topics;
import jmlcheck.vm.Vm;

/** Which threads are alive, and how many. Each is no part of the state until some path asks. */
public final class LiveThreads {
    /** In the order of their starts. */
    @Internal private static volatile ThreadChain first;
    // These count only platform threads.
    @Internal private static volatile int count;
    @Internal private static volatile int peak;
    @Internal private static volatile long started;

    private LiveThreads() {}

    static void add(Thread thread) {
        change(thread, 1);
    }

    static void remove(Thread thread) {
        change(thread, -1);
    }

    private static void change(Thread thread, int change) {
        if (thread.isVirtual()) {
            Carriers.add(change);
        }
        if (thread instanceof VmThread || !(Vm.tracked(Topics.THREAD_LIST) || Vm.tracked(Topics.THREAD_COUNT))) {
            return;
        }
        Vm.beginAtomic();
        if (Vm.tracked(Topics.THREAD_LIST)) {
            first = change > 0 ? ThreadChain.append(first, thread) : ThreadChain.without(first, thread);
        }
        if (Vm.tracked(Topics.THREAD_COUNT) && !thread.isVirtual()) {
            if (thread.group != null && !ThreadGroup.MAIN.parentOf(thread.group)) {
                Vm.track(Topics.OUTER_GROUPS);
            }
            count += change;
            if (change > 0 && Vm.tracked(Topics.THREAD_STATISTICS)) {
                started++;
                peak = Math.max(peak, count);
            }
        }
        Vm.endAtomic();
    }

    /** Virtual threads too. */
    public static List<Thread> all() {
        Vm.track(Topics.THREAD_LIST);
        List<Thread> threads = new ArrayList<>();
        for (ThreadChain each = first; each != null; each = each.next) {
            threads.add(each.thread);
        }
        return threads;
    }

    public static List<Thread> ofPlatform() {
        assumeExact();
        List<Thread> threads = new ArrayList<>();
        for (Thread each : all()) {
            if (!each.isVirtual()) {
                threads.add(each);
            }
        }
        return threads;
    }

    /** Unlike a list, it keeps threads that run the same code symmetric. */
    public static int count() {
        Vm.track(Topics.THREAD_COUNT);
        assumeExact();
        return count;
    }

    public static int peak() {
        trackStatistics();
        return peak;
    }

    public static void resetPeak() {
        trackStatistics();
        Vm.beginAtomic();
        peak = count;
        Vm.endAtomic();
    }

    public static long started() {
        trackStatistics();
        return started;
    }

    private static void trackStatistics() {
        Vm.track(Topics.THREAD_STATISTICS);
        Vm.track(Topics.THREAD_COUNT);
        assumeExact();
    }

    private static void assumeExact() {
        Vm.assumption("Counts and lists of threads are exact. They leave out the JVM's own threads, and have"
                + " those of a pool as its model has them.");
    }
}
