package java.util.concurrent;

import jmlcheck.vm.Gauge;
import jmlcheck.vm.Internal;
import jmlcheck.vm.Quiet;
import jmlcheck.vm.Refusal;
import jmlcheck.vm.Topics;
import jmlcheck.vm.UsersMethods;
import jmlcheck.vm.Vm;

/**
 * The workers of a ThreadPoolExecutor. The queue is the user's, so it is used between atomic
 * sections, and only an interrupt gets a worker out of it. "Inside" means in the caller's section.
 */
final class PoolCrew {
    static final int RUNNING = 0;
    static final int SHUT_DOWN = 1;
    static final int STOPPED = 2;
    static final int TERMINATING = 3;

    final class Worker implements Runnable {
        @Quiet private Runnable firstTask;
        @Internal private volatile Thread thread;
        @Internal private volatile boolean isBusy;
        /** Until its thread begins, a real worker counts as active. */
        @Internal private volatile boolean isNew = Vm.tracked(Topics.POOL_STATISTICS);

        @Override
        public void run() {
            if (Vm.tracked(Topics.POOL_STATISTICS)) {
                isNew = false;
            }
            Runnable task = firstTask;
            firstTask = null;
            try {
                for (task = task == null ? next(this) : task; task != null; task = next(this)) {
                    begin(this);
                    pool.runWithHooks(task);
                }
            } catch (Throwable thrown) {
                Vm.beginAtomic();
                if (Chain.contains(workers, this)) {
                    finishTask(this);
                    retire(this, false);
                    hire(null, false);
                } else {
                    Vm.endAtomic();
                }
                throw thrown;
            }
        }
    }

    private final ThreadPoolExecutor pool;
    final BlockingQueue<Runnable> queue;
    final Gauge terminated = new Gauge();
    @Internal volatile int phase;
    /** Those that are being made count too. */
    @Internal volatile int size;
    @Internal volatile Chain<Worker> workers;
    // These two stay zero until the program asks for one.
    @Internal volatile int largestSize;
    @Internal volatile long completedTasks;

    @Internal volatile int coreSize;
    @Internal volatile int maximumSize;
    @Internal volatile long keepAliveNanos;
    @Internal volatile boolean coreTimesOut;
    @Internal volatile ThreadFactory factory;

    PoolCrew(ThreadPoolExecutor pool, BlockingQueue<Runnable> queue) {
        this.pool = pool;
        this.queue = queue;
        Vm.label(terminated, "a pool to terminate");
    }

    /** Starts a worker if the pool's phase and its core or maximum size allow one. */
    boolean hire(Runnable firstTask, boolean isCore) {
        Vm.beginAtomic();
        if (phase == SHUT_DOWN && firstTask == null) {
            Vm.endAtomic();
            if (queue.isEmpty()) {
                return false;
            }
            Vm.beginAtomic();
        }
        if (!mayHire(firstTask) || size >= (isCore ? coreSize : maximumSize)) {
            Vm.endAtomic();
            return false;
        }
        size++;
        Worker worker = new Worker();
        worker.firstTask = firstTask;
        ThreadFactory maker = factory;
        if (maker instanceof PoolThreads && !Thread.bequeathsByUsersCode()) {
            enlist(worker, maker.newThread(worker)).start();
            Vm.endAtomic();
            return true;
        }
        Vm.endAtomic();
        return startUsersThread(worker, maker);
    }

    private boolean mayHire(Runnable firstTask) {
        return phase == RUNNING || (phase == SHUT_DOWN && firstTask == null);
    }

    private Thread enlist(Worker worker, Thread thread) {
        worker.thread = thread;
        workers = Chain.append(workers, worker);
        if (Vm.tracked(Topics.POOL_STATISTICS)) {
            largestSize = Math.max(largestSize, Chain.size(workers));
        }
        return thread;
    }

    private boolean startUsersThread(Worker worker, ThreadFactory maker) {
        boolean hasStarted = false;
        try {
            Thread thread = maker.newThread(worker);
            Vm.beginAtomic();
            boolean isWanted = thread != null && mayHire(worker.firstTask);
            if (isWanted) {
                enlist(worker, thread);
            }
            Vm.endAtomic();
            if (isWanted) {
                thread.start();
                hasStarted = true;
            }
        } finally {
            if (!hasStarted) {
                Vm.beginAtomic();
                retire(worker, false);
            }
        }
        return hasStarted;
    }

    /** A task starts with the flag set only if the pool has been stopped. */
    private void begin(Worker worker) {
        Vm.beginAtomic();
        worker.isBusy = true;
        boolean isStopped = phase >= STOPPED;
        if (!isStopped) {
            Thread.interrupted();
        }
        Vm.endAtomic();
        Pool.interruptIf(isStopped);
    }

    /** Inside. */
    private void finishTask(Worker worker) {
        if (worker.isBusy && Vm.tracked(Topics.POOL_STATISTICS)) {
            completedTasks++;
            showFigures();
        }
        worker.isBusy = false;
    }

    /** Inside. The real figures do not change together, so other threads may read them here. */
    private static void showFigures() {
        if (Vm.tracked(Topics.POOL_STATISTICS)) {
            Vm.endAtomic();
            Vm.beginAtomic();
        }
    }

    /** Gives null once the worker has retired. */
    private Runnable next(Worker worker) {
        boolean hasTimedOut = false;
        while (true) {
            Vm.beginAtomic();
            finishTask(worker);
            boolean isClosing = phase != RUNNING;
            boolean mayTimeOut = coreTimesOut || size > coreSize;
            boolean isSurplus = size > maximumSize || (mayTimeOut && hasTimedOut);
            long patience = keepAliveNanos;
            boolean retires = phase >= STOPPED || (isSurplus && size > 1);
            boolean isDrained = false;
            if (!retires) {
                Vm.endAtomic();
                retires = (isClosing || isSurplus) && queue.isEmpty();
                isDrained = isClosing;
                if (retires) {
                    Vm.beginAtomic();
                }
            }
            if (retires) {
                retire(worker, isDrained);
                if (!isDrained) {
                    refill();
                }
                return null;
            }
            try {
                Runnable task = mayTimeOut ? queue.poll(patience, TimeUnit.NANOSECONDS) : queue.take();
                if (task != null) {
                    return task;
                }
                hasTimedOut = true;
            } catch (InterruptedException woken) {
                hasTimedOut = false;
            }
        }
    }

    /** Ends the caller's atomic section. */
    private void retire(Worker worker, boolean isDrained) {
        size--;
        showFigures();
        workers = Chain.without(workers, worker);
        if (isDrained || phase >= STOPPED) {
            windDown();
            return;
        }
        boolean isClosing = phase != RUNNING;
        Vm.endAtomic();
        if (isClosing) {
            terminateIfDrained();
        }
    }

    /** A task may have been queued just as the last worker gave up. */
    private void refill() {
        Vm.beginAtomic();
        int least = coreTimesOut ? 0 : coreSize;
        int present = phase < STOPPED ? size : Integer.MAX_VALUE;
        Vm.endAtomic();
        if (present < least || (present == 0 && !queue.isEmpty())) {
            hire(null, false);
        }
    }

    void terminateIfDrained() {
        int found = phase;
        if (found >= STOPPED || (found == SHUT_DOWN && queue.isEmpty())) {
            Vm.beginAtomic();
            windDown();
        }
    }

    /** No task is left to start. Ends the caller's atomic section. */
    private void windDown() {
        interruptIdleWorkers();
        boolean isLast = size == 0 && phase < TERMINATING;
        if (isLast) {
            phase = TERMINATING;
        }
        Vm.endAtomic();
        if (isLast) {
            try {
                pool.terminated();
            } finally {
                terminated.level = 1;
            }
        }
    }

    /** One action, or part of the caller's. */
    void interruptIdleWorkers() {
        Vm.beginAtomic();
        for (Chain<Worker> each = workers; each != null; each = each.rest) {
            if (!each.first.isBusy) {
                wake(each.first.thread);
            }
        }
        Vm.endAtomic();
    }

    /** Inside, where the user's code must not run. */
    private static void wake(Thread thread) {
        if (UsersMethods.find(thread, "interrupt") != null) {
            throw Refusal.of("a ThreadPoolExecutor whose threads override interrupt()");
        }
        thread.interrupt();
    }

    /** One action each, so a task can see that the pool has stopped before it is interrupted. */
    void interruptAllWorkers() {
        for (Chain<Worker> each = workers; each != null; each = each.rest) {
            each.first.thread.interrupt();
        }
    }

    /** One action for each, so it may count two that were never active together. */
    int activeWorkers() {
        int count = 0;
        for (Chain<Worker> each = workers; each != null; each = each.rest) {
            Vm.beginAtomic();
            count += each.first.isBusy || each.first.isNew ? 1 : 0;
            Vm.endAtomic();
        }
        return count;
    }
}
