package java.lang;

import jmlcheck.vm.Internal;
import jmlcheck.vm.Topics;
import jmlcheck.vm.Vm;

/** How many platform threads are alive. It is no part of the state until some path asks. */
final class ThreadCount {
    @Internal private static volatile int beyondOne;

    private ThreadCount() {}

    static void add(Thread thread, int change) {
        if (thread.isVirtual()) {
            Carriers.add(change);
        } else if (Vm.tracked(Topics.THREAD_COUNT)) {
            Vm.beginAtomic();
            beyondOne += change;
            Vm.endAtomic();
        }
    }

    static int get() {
        if (Vm.currentThread().getThreadGroup() != ThreadGroup.MAIN) {
            Vm.unsupported("Thread.activeCount() is supported only in the main thread's group");
        }
        Vm.track(Topics.THREAD_COUNT);
        Vm.assumption("Thread.activeCount() is exact, and counts the threads of a pool as its model has them");
        return 1 + beyondOne;
    }
}
