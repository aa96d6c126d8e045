package java.util.concurrent;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import jmlcheck.vm.Internal;
import jmlcheck.vm.Topics;
import jmlcheck.vm.Vm;
import jmlcheck.vm.Waits;

/** The pool's interface and policies. ScheduledThreadPoolExecutor runs on top of it as it is. */
public class ThreadPoolExecutor extends AbstractExecutorService {
    public static class AbortPolicy implements RejectedExecutionHandler {
        @Override
        public void rejectedExecution(Runnable task, ThreadPoolExecutor pool) {
            throw new RejectedExecutionException("the executor is full, or has been shut down");
        }
    }

    public static class CallerRunsPolicy implements RejectedExecutionHandler {
        @Override
        public void rejectedExecution(Runnable task, ThreadPoolExecutor pool) {
            if (!pool.isShutdown()) {
                task.run();
            }
        }
    }

    public static class DiscardPolicy implements RejectedExecutionHandler {
        @Override
        public void rejectedExecution(Runnable task, ThreadPoolExecutor pool) {}
    }

    public static class DiscardOldestPolicy implements RejectedExecutionHandler {
        @Override
        public void rejectedExecution(Runnable task, ThreadPoolExecutor pool) {
            if (!pool.isShutdown()) {
                pool.getQueue().poll();
                pool.execute(task);
            }
        }
    }

    private final PoolCrew crew;
    @Internal private volatile RejectedExecutionHandler handler;

    public ThreadPoolExecutor(int core, int maximum, long keepAlive, TimeUnit unit, BlockingQueue<Runnable> queue) {
        this(core, maximum, keepAlive, unit, queue, new PoolThreads(), new AbortPolicy());
    }

    public ThreadPoolExecutor(int core, int maximum, long keepAlive, TimeUnit unit, BlockingQueue<Runnable> queue,
            ThreadFactory factory) {
        this(core, maximum, keepAlive, unit, queue, factory, new AbortPolicy());
    }

    public ThreadPoolExecutor(int core, int maximum, long keepAlive, TimeUnit unit, BlockingQueue<Runnable> queue,
            RejectedExecutionHandler handler) {
        this(core, maximum, keepAlive, unit, queue, new PoolThreads(), handler);
    }

    public ThreadPoolExecutor(int core, int maximum, long keepAlive, TimeUnit unit, BlockingQueue<Runnable> queue,
            ThreadFactory factory, RejectedExecutionHandler handler) {
        require(core >= 0 && maximum > 0 && maximum >= core && keepAlive >= 0);
        crew = new PoolCrew(this, Objects.requireNonNull(queue));
        crew.coreSize = core;
        crew.maximumSize = maximum;
        crew.keepAliveNanos = unit.toNanos(keepAlive);
        crew.factory = Objects.requireNonNull(factory);
        this.handler = Objects.requireNonNull(handler);
    }

    private static void require(boolean isValid) {
        if (!isValid) {
            throw new IllegalArgumentException();
        }
    }

    private void countChange() {
        Vm.redoEntries(false);
        Vm.countWrite(this);
    }

    // Tasks.

    @Override
    public void execute(Runnable task) {
        Objects.requireNonNull(task);
        Vm.redoEntries(false);
        Vm.delegate();
        if (crew.hire(task, true)) {
            return;
        }
        if (crew.phase != PoolCrew.RUNNING || !crew.queue.offer(task)) {
            if (!crew.hire(task, false)) {
                reject(task);
            }
            return;
        }
        Vm.beginAtomic();
        boolean isTooLate = crew.phase != PoolCrew.RUNNING;
        boolean isUnstaffed = crew.size == 0;
        Vm.endAtomic();
        if (isTooLate && remove(task)) {
            reject(task);
        } else if (isUnstaffed) {
            crew.hire(null, false);
        }
    }

    final void reject(Runnable task) {
        handler.rejectedExecution(task, this);
    }

    final void runWithHooks(Runnable task) {
        beforeExecute(Vm.currentThread(), task);
        try {
            task.run();
            afterExecute(task, null);
        } catch (Throwable thrown) {
            afterExecute(task, thrown);
            throw thrown;
        }
    }

    protected void beforeExecute(Thread thread, Runnable task) {}

    protected void afterExecute(Runnable task, Throwable thrown) {}

    protected void terminated() {}

    public BlockingQueue<Runnable> getQueue() {
        return crew.queue;
    }

    public boolean remove(Runnable task) {
        boolean wasQueued = crew.queue.remove(task);
        tryTerminate();
        return wasQueued;
    }

    public void purge() {
        for (Object task : crew.queue.toArray()) {
            if (task instanceof Future<?> future && future.isCancelled()) {
                crew.queue.remove(task);
            }
        }
        tryTerminate();
    }

    // Ending.

    private void advanceTo(int phase) {
        Vm.beginAtomic();
        countChange();
        crew.phase = Math.max(crew.phase, phase);
        if (phase == PoolCrew.SHUT_DOWN) {
            crew.interruptIdleWorkers();
        }
        Vm.endAtomic();
    }

    void onShutdown() {}

    final void tryTerminate() {
        crew.terminateIfDrained();
    }

    @Override
    public void shutdown() {
        advanceTo(PoolCrew.SHUT_DOWN);
        onShutdown();
        tryTerminate();
    }

    @Override
    public List<Runnable> shutdownNow() {
        List<Runnable> unrun = new ArrayList<>();
        // The pool must not terminate before its queue has been emptied.
        Vm.beginAtomic();
        crew.size++;
        advanceTo(PoolCrew.STOPPED);
        Vm.endAtomic();
        try {
            crew.interruptAllWorkers();
            crew.queue.drainTo(unrun);
            // A queue of delayed tasks drains only those that are due.
            for (Object task : crew.queue.toArray()) {
                if (crew.queue.remove(task)) {
                    unrun.add((Runnable) task);
                }
            }
        } finally {
            Vm.beginAtomic();
            crew.size--;
            Vm.endAtomic();
        }
        tryTerminate();
        return unrun;
    }

    @Override
    public boolean isShutdown() {
        return crew.phase != PoolCrew.RUNNING;
    }

    boolean isStopped() {
        return crew.phase >= PoolCrew.STOPPED;
    }

    public boolean isTerminating() {
        Vm.beginAtomic();
        boolean isBetween = crew.phase != PoolCrew.RUNNING && crew.terminated.level == 0;
        Vm.endAtomic();
        return isBetween;
    }

    @Override
    public boolean isTerminated() {
        return crew.terminated.level > 0;
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
        return Waits.awaitTermination(crew.terminated, unit.toNanos(timeout));
    }

    public void close() {
        Pool.close(this, crew.terminated);
    }

    // Settings.

    public boolean prestartCoreThread() {
        return crew.hire(null, true);
    }

    public int prestartAllCoreThreads() {
        int started = 0;
        while (crew.hire(null, true)) {
            started++;
        }
        return started;
    }

    void ensurePrestart() {
        if (!crew.hire(null, true) && crew.size == 0) {
            crew.hire(null, false);
        }
    }

    public int getCorePoolSize() {
        return crew.coreSize;
    }

    public void setCorePoolSize(int core) {
        require(core >= 0 && core <= crew.maximumSize);
        countChange();
        int growth = core - crew.coreSize;
        crew.coreSize = core;
        if (crew.size > core) {
            crew.interruptIdleWorkers();
            return;
        }
        int wanted = Math.min(growth, crew.queue.size());
        while (wanted > 0 && crew.hire(null, true) && !crew.queue.isEmpty()) {
            wanted--;
        }
    }

    public int getMaximumPoolSize() {
        return crew.maximumSize;
    }

    public void setMaximumPoolSize(int maximum) {
        require(maximum > 0 && maximum >= crew.coreSize);
        countChange();
        crew.maximumSize = maximum;
        if (crew.size > maximum) {
            crew.interruptIdleWorkers();
        }
    }

    public long getKeepAliveTime(TimeUnit unit) {
        return unit.convert(crew.keepAliveNanos, TimeUnit.NANOSECONDS);
    }

    /** A worker that waits with a time-out may give up at any moment, so none needs waking. */
    public void setKeepAliveTime(long time, TimeUnit unit) {
        require(time > 0 || (time == 0 && !crew.coreTimesOut));
        countChange();
        crew.keepAliveNanos = unit.toNanos(time);
    }

    public boolean allowsCoreThreadTimeOut() {
        return crew.coreTimesOut;
    }

    public void allowCoreThreadTimeOut(boolean allows) {
        require(!allows || crew.keepAliveNanos > 0);
        countChange();
        crew.coreTimesOut = allows;
        if (allows) {
            crew.interruptIdleWorkers();
        }
    }

    public ThreadFactory getThreadFactory() {
        return crew.factory;
    }

    public void setThreadFactory(ThreadFactory factory) {
        countChange();
        crew.factory = Objects.requireNonNull(factory);
    }

    public RejectedExecutionHandler getRejectedExecutionHandler() {
        return handler;
    }

    public void setRejectedExecutionHandler(RejectedExecutionHandler replacement) {
        countChange();
        handler = Objects.requireNonNull(replacement);
    }

    // Figures.

    public int getPoolSize() {
        Vm.track(Topics.POOL_STATISTICS);
        Vm.beginAtomic();
        int size = crew.phase == PoolCrew.TERMINATING ? 0 : Chain.size(crew.workers);
        Vm.endAtomic();
        return size;
    }

    public int getActiveCount() {
        Vm.track(Topics.POOL_STATISTICS);
        return crew.activeWorkers();
    }

    public int getLargestPoolSize() {
        Vm.track(Topics.POOL_STATISTICS);
        return crew.largestSize;
    }

    public long getCompletedTaskCount() {
        Vm.track(Topics.POOL_STATISTICS);
        return crew.completedTasks;
    }

    public long getTaskCount() {
        Vm.track(Topics.POOL_STATISTICS);
        return crew.completedTasks + crew.activeWorkers() + crew.queue.size();
    }

    @Override
    public String toString() {
        Vm.track(Topics.POOL_STATISTICS);
        // Unlike getPoolSize, the real text counts a worker that is still leaving a terminated pool.
        String figures = ", pool size = " + Chain.size(crew.workers) + ", active threads = " + getActiveCount()
                + ", queued tasks = " + crew.queue.size() + ", completed tasks = " + getCompletedTaskCount();
        String phase = !isShutdown() ? "Running" : isTerminated() ? "Terminated" : "Shutting down";
        return super.toString() + "[" + phase + figures + "]";
    }
}
