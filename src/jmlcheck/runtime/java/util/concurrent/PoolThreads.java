package java.util.concurrent;

import jmlcheck.vm.Internal;
import jmlcheck.vm.Topics;
import jmlcheck.vm.Vm;

/** The default thread factory. It counts pools and threads only if the program reads a name. */
final class PoolThreads implements ThreadFactory {
    @Internal private static int pools;

    private final ThreadGroup group = Vm.currentThread().getThreadGroup();
    private final int number;
    @Internal private int threads;

    PoolThreads() {
        int own = 0;
        if (Vm.tracked(Topics.THREAD_NAMES)) {
            Vm.beginAtomic();
            own = ++pools;
            Vm.endAtomic();
        }
        number = own;
    }

    @Override
    public Thread newThread(Runnable task) {
        Thread thread = Vm.tracked(Topics.THREAD_NAMES) ? new Thread(group, task, nextName()) : new Thread(group, task);
        thread.setDaemon(false);
        thread.setPriority(Thread.NORM_PRIORITY);
        return thread;
    }

    private String nextName() {
        Vm.beginAtomic();
        int own = ++threads;
        Vm.endAtomic();
        return "pool-" + number + "-thread-" + own;
    }
}
