package java.util.concurrent;

import jmlcheck.vm.Topics;
import jmlcheck.vm.Vm;

/** The pools are models, unless the program casts one to ThreadPoolExecutor. */
final class Executors_Patch {
    /** The translator calls this before each such cast. */
    static void useRealPools() {
        Vm.track(Topics.POOL_CLASSES);
    }

    public static ThreadFactory defaultThreadFactory() {
        return new PoolThreads();
    }

    public static ExecutorService newFixedThreadPool(int size) {
        return newFixedThreadPool(size, defaultThreadFactory());
    }

    public static ExecutorService newFixedThreadPool(int size, ThreadFactory factory) {
        if (Vm.tracked(Topics.POOL_CLASSES)) {
            return new ThreadPoolExecutor(size, size, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), factory);
        }
        return new FactoryPool.Fixed(size, factory);
    }

    public static ExecutorService newCachedThreadPool() {
        return newCachedThreadPool(defaultThreadFactory());
    }

    public static ExecutorService newCachedThreadPool(ThreadFactory factory) {
        if (Vm.tracked(Topics.POOL_CLASSES)) {
            return new ThreadPoolExecutor(
                    0, Integer.MAX_VALUE, 1, TimeUnit.MINUTES, new SynchronousQueue<>(), factory);
        }
        return new FactoryPool.Cached(factory);
    }

    public static ScheduledExecutorService newScheduledThreadPool(int size) {
        return newScheduledThreadPool(size, defaultThreadFactory());
    }

    public static ScheduledExecutorService newScheduledThreadPool(int size, ThreadFactory factory) {
        if (Vm.tracked(Topics.POOL_CLASSES)) {
            return new ScheduledThreadPoolExecutor(size, factory);
        }
        return new ScheduledPool(size, factory);
    }

    public static ExecutorService newSingleThreadExecutor() {
        return newSingleThreadExecutor(defaultThreadFactory());
    }

    public static ExecutorService newSingleThreadExecutor(ThreadFactory factory) {
        return new FactoryPool.Fixed(1, factory);
    }

    public static ScheduledExecutorService newSingleThreadScheduledExecutor() {
        return newSingleThreadScheduledExecutor(defaultThreadFactory());
    }

    public static ScheduledExecutorService newSingleThreadScheduledExecutor(ThreadFactory factory) {
        return new ScheduledPool(1, factory);
    }

    public static ExecutorService newThreadPerTaskExecutor(ThreadFactory factory) {
        return new FactoryPool.PerTask(factory);
    }
}
