package java.util.concurrent;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import jmlcheck.vm.Gauge;
import jmlcheck.vm.Internal;
import jmlcheck.vm.Refusal;
import jmlcheck.vm.Topics;
import jmlcheck.vm.Vm;
import jmlcheck.vm.Waits;

/**
 * One queue, from which a worker takes any task, stands for all orders of stealing. A spare is
 * started only when every other worker is blocked in a join or a managed wait.
 */
public class ForkJoinPool extends Pool<ForkJoinTask<?>> implements ScheduledExecutorService {
    public interface ForkJoinWorkerThreadFactory {
        ForkJoinWorkerThread newThread(ForkJoinPool pool);
    }

    public interface ManagedBlocker {
        boolean block() throws InterruptedException;

        boolean isReleasable();
    }

    private static final class PlainThreads implements ForkJoinWorkerThreadFactory {
        @Override
        public ForkJoinWorkerThread newThread(ForkJoinPool pool) {
            return new ForkJoinWorkerThread(pool);
        }
    }

    private static final int COMMON_PARALLELISM = 2;
    private static final int MAX_PARALLELISM = 0x7fff;
    private static final long KEEP_ALIVE_NANOS = 60_000_000_000L;

    public static final ForkJoinWorkerThreadFactory defaultForkJoinWorkerThreadFactory = new PlainThreads();
    static final ForkJoinPool common = new ForkJoinPool();

    @Internal private static int poolsNamed;

    private final int parallelism;
    private final ForkJoinWorkerThreadFactory factory;
    private final Thread.UncaughtExceptionHandler handler;
    private final boolean asyncMode;
    @Internal private volatile int blocked;
    /** A stream's caller works too, so one worker of the common pool makes it parallel. */
    @Internal private volatile boolean hasOnlyStreams;
    // These three stay zero until the program asks for quiescence or a thread's name.
    @Internal private volatile int busy;
    @Internal private int number;
    @Internal private int workersNamed;
    /** Zero while a thread that awaits quiescence can go on: to run a queued task, or to return. */
    private final Gauge quietOrQueued = new Gauge();

    public ForkJoinPool() {
        this(COMMON_PARALLELISM);
    }

    public ForkJoinPool(int parallelism) {
        this(parallelism, defaultForkJoinWorkerThreadFactory, null, false);
    }

    public ForkJoinPool(int parallelism, ForkJoinWorkerThreadFactory factory,
            Thread.UncaughtExceptionHandler handler, boolean asyncMode) {
        if (parallelism <= 0 || parallelism > MAX_PARALLELISM) {
            throw new IllegalArgumentException();
        }
        this.parallelism = parallelism;
        this.factory = Objects.requireNonNull(factory);
        this.handler = handler;
        this.asyncMode = asyncMode;
        hasOnlyStreams = common == null;
        if (common != null && Vm.tracked(Topics.THREAD_NAMES)) {
            Vm.beginAtomic();
            number = ++poolsNamed;
            Vm.endAtomic();
        }
    }

    public static ForkJoinPool commonPool() {
        return common;
    }

    static ForkJoinPool asyncCommonPool() {
        return common;
    }

    public static int getCommonPoolParallelism() {
        return COMMON_PARALLELISM;
    }

    /** The pool that the current thread works for, or null. */
    static ForkJoinPool current() {
        return Vm.currentThread() instanceof ForkJoinWorkerThread worker ? worker.pool : null;
    }

    // Workers.

    @Override
    final Thread newWorker(ForkJoinTask<?> firstTask) {
        ForkJoinWorkerThread worker = factory.newThread(this);
        if (worker != null) {
            worker.isSpare = workers > parallelism;
        }
        return worker;
    }

    /** A real pool does not wake an idle spare while enough others count as active. */
    @Override
    final void awaitWork() {
        if (((ForkJoinWorkerThread) Vm.currentThread()).isSpare) {
            awaitWorkFor(KEEP_ALIVE_NANOS);
        } else {
            super.awaitWork();
        }
    }

    /** A real worker clears the flag only when it finds no task. */
    @Override
    final boolean keepsInterrupt() {
        return Vm.choose(0, 1) == 1;
    }

    final String nextWorkerName() {
        Vm.beginAtomic();
        int own = ++workersNamed;
        String prefix = this == common ? "ForkJoinPool.commonPool" : "ForkJoinPool-" + number;
        Vm.endAtomic();
        return prefix + "-worker-" + own;
    }

    @Override
    final boolean makesPlainThreads() {
        return factory instanceof PlainThreads;
    }

    @Override
    final ForkJoinTask<?> dequeue() {
        ForkJoinTask<?> task = queue.any();
        queue = Chain.without(queue, task);
        if (Vm.tracked(Topics.POOL_STATISTICS)) {
            busy++;
        }
        return task;
    }

    @Override
    final void runTask(ForkJoinTask<?> task) {
        try {
            runTaken(task);
            mayClearLocals(Vm.currentThread());
        } finally {
            if (Vm.tracked(Topics.POOL_STATISTICS)) {
                Vm.beginAtomic();
                busy--;
                leave();
            }
        }
    }

    /** Runs a task that has been taken from a queue. */
    static void runTaken(ForkJoinTask<?> task) {
        Chain<Thread> lineage = task.lineage;
        task.lineage = null;
        if (Vm.currentThread() instanceof ForkJoinWorkerThread worker) {
            Chain<Thread> outer = worker.victims;
            worker.victims = Chain.without(lineage, worker);
            task.runOnce();
            worker.victims = outer;
        } else {
            task.runOnce();
        }
    }

    /** The common pool does not promise that a worker inherits or keeps thread-local values. */
    final void mayClearLocals(Thread worker) {
        if (this == common) {
            Thread.mayLoseLocals(worker);
        }
    }

    @Override
    final void leave() {
        if (Vm.tracked(Topics.POOL_STATISTICS)) {
            quietOrQueued.level = busy == 0 || queue != null ? 0 : -1;
        }
        super.leave();
    }

    private void leaveAndStaff() {
        leaveAndHireIf(queue != null && workers < Math.max(hasOnlyStreams ? 1 : parallelism, blocked + 1));
    }

    /** Running tasks may go on forking after a shutdown. */
    final void push(ForkJoinTask<?> task) {
        Objects.requireNonNull(task);
        if (this == common) {
            Vm.assumption("The common ForkJoinPool has 2 workers, of which parallel streams use 1.");
        }
        Vm.beginAtomic();
        if (current() != this) {
            requireRunning();
        }
        if (hasOnlyStreams && !task.getClass().getName().startsWith("java.util.stream.")) {
            hasOnlyStreams = false;
        }
        boolean isDropped = phase == STOPPED;
        if (!isDropped) {
            Vm.delegate();
            queue = Chain.append(queue, task);
            if (Vm.currentThread() instanceof ForkJoinWorkerThread worker && worker.pool == this) {
                task.lineage = new Chain<>(worker, worker.victims);
            }
        }
        leaveAndStaff();
        if (isDropped) {
            task.cancel(false);
        }
    }

    /**
     * Removes a queued task that passes the test, which must be the model's own: the newest of this
     * thread's, or else any.
     */
    final ForkJoinTask<?> claim(Predicate<Chain<ForkJoinTask<?>>> test) {
        Vm.beginAtomic();
        ForkJoinTask<?> found = null;
        Chain<ForkJoinTask<?>> others = null;
        for (Chain<ForkJoinTask<?>> each = queue; each != null; each = each.rest) {
            if (!test.test(each)) {
                continue;
            }
            if (each.first.isOwn()) {
                found = each.first;
            } else {
                others = new Chain<>(each.first, others);
            }
        }
        found = found == null && others != null ? others.any() : found;
        if (found == null) {
            Vm.endAtomic();
        } else {
            queue = Chain.without(queue, found);
            leave();
        }
        return found;
    }

    // Blocking.

    /** Comes before a wait for which a worker may be stood in for. In any other thread it is nothing. */
    public static void beginBlocking() {
        ForkJoinPool pool = current();
        if (pool != null) {
            Vm.beginAtomic();
            pool.blocked++;
            if (pool.blocked >= Math.max(pool.parallelism, pool.workers) && pool.phase == RUNNING) {
                pool.leaveAndHire(null);
            } else {
                pool.leaveAndStaff();
            }
        }
    }

    public static void endBlocking() {
        ForkJoinPool pool = current();
        if (pool != null) {
            Vm.beginAtomic();
            pool.blocked--;
            Vm.endAtomic();
        }
    }

    public static void managedBlock(ManagedBlocker blocker) throws InterruptedException {
        boolean isReleased = false;
        while (!isReleased && !blocker.isReleasable()) {
            beginBlocking();
            try {
                isReleased = blocker.block();
            } finally {
                endBlocking();
            }
        }
    }

    /** A worker that waits for a CompletableFuture may run other futures' tasks meanwhile. */
    final void helpUntilDone(CompletableFuture<?> future) {
        ForkJoinTask<?> task;
        while ((task = claim(queued -> future.result == null && mayHelpWith(queued))) != null) {
            runTaken(task);
        }
    }

    private static boolean mayHelpWith(Chain<ForkJoinTask<?>> queued) {
        return queued.first instanceof CompletableFuture.AsynchronousCompletionTask && Vm.choose(0, 1) == 1;
    }

    // Tasks.

    public <T> T invoke(ForkJoinTask<T> task) {
        push(task);
        return task.joinIn(this);
    }

    public void execute(ForkJoinTask<?> task) {
        push(task);
    }

    @Override
    public void execute(Runnable task) {
        push(task instanceof ForkJoinTask<?> own ? own : new AdaptedTask.Unwatched(task));
    }

    public <T> ForkJoinTask<T> submit(ForkJoinTask<T> task) {
        push(task);
        return task;
    }

    public <T> ForkJoinTask<T> externalSubmit(ForkJoinTask<T> task) {
        return submit(task);
    }

    @Override
    public <T> ForkJoinTask<T> submit(Callable<T> task) {
        return submit((ForkJoinTask<T>) new AdaptedTask<>(task, true));
    }

    @Override
    public <T> ForkJoinTask<T> submit(Runnable task, T result) {
        return submit(Executors.callable(task, result));
    }

    @Override
    public ForkJoinTask<?> submit(Runnable task) {
        return task instanceof ForkJoinTask<?> own ? submit(own) : submit(task, null);
    }

    @Override
    protected <T> RunnableFuture<T> newTaskFor(Callable<T> task) {
        return new AdaptedTask<>(task, true);
    }

    @Override
    protected <T> RunnableFuture<T> newTaskFor(Runnable task, T result) {
        return newTaskFor(Executors.callable(task, result));
    }

    @Override
    public ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit) {
        throw Refusal.of("ForkJoinPool.schedule");
    }

    @Override
    public <V> ScheduledFuture<V> schedule(Callable<V> task, long delay, TimeUnit unit) {
        throw Refusal.of("ForkJoinPool.schedule");
    }

    @Override
    public ScheduledFuture<?> scheduleAtFixedRate(Runnable task, long delay, long period, TimeUnit unit) {
        throw Refusal.of("ForkJoinPool.scheduleAtFixedRate");
    }

    @Override
    public ScheduledFuture<?> scheduleWithFixedDelay(Runnable task, long delay, long period, TimeUnit unit) {
        throw Refusal.of("ForkJoinPool.scheduleWithFixedDelay");
    }

    // Ending. The common pool never does.

    @Override
    public void shutdown() {
        if (this != common) {
            super.shutdown();
        }
    }

    @Override
    public List<Runnable> shutdownNow() {
        for (Chain<ForkJoinTask<?>> each = this == common ? null : advanceTo(STOPPED); each != null; each = each.rest) {
            each.first.cancel(false);
        }
        return new ArrayList<>();
    }

    @Override
    public void close() {
        if (this != common) {
            super.close();
        }
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
        if (this != common) {
            return super.awaitTermination(timeout, unit);
        }
        awaitQuiescence(Waits.LIMITED, unit.toNanos(timeout));
        return false;
    }

    public boolean awaitQuiescence(long timeout, TimeUnit unit) throws InterruptedException {
        return awaitQuiescence(Vm.TIMED, unit.toNanos(timeout));
    }

    private boolean awaitQuiescence(int mode, long nanos) throws InterruptedException {
        Vm.track(Topics.POOL_STATISTICS);
        if (current() == this) {
            throw Refusal.of("waiting for a ForkJoinPool's quiescence in one of its own tasks");
        }
        while (true) {
            int outcome = Waits.begin(quietOrQueued, 0, mode, nanos);
            ForkJoinTask<?> task = outcome == Vm.DONE && queue != null ? queue.any() : null;
            queue = Chain.without(queue, task);
            Vm.redoEntries(true);
            leave();
            if (task == null) {
                return Waits.succeeded(outcome);
            }
            runTaken(task);
        }
    }

    /** A worker that is still looking for a task keeps the real pool from being quiescent. */
    public boolean isQuiescent() {
        Vm.track(Topics.POOL_STATISTICS);
        Vm.beginAtomic();
        boolean isIdle = busy == 0 && queue == null && (workers == 0 || Vm.choose(0, 1) == 0);
        Vm.endAtomic();
        return isIdle;
    }

    @Override
    public String toString() {
        Vm.incomplete("the text of a ForkJoinPool leaves out its figures");
        return super.toString();
    }

    // The JDK calls these estimates.

    private static void assumeExact() {
        Vm.track(Topics.POOL_STATISTICS);
        Vm.assumption("A ForkJoinPool's statistics are exact for its model, and count no steals.");
    }

    public int getPoolSize() {
        assumeExact();
        return workers;
    }

    public int getActiveThreadCount() {
        assumeExact();
        return busy;
    }

    public int getRunningThreadCount() {
        assumeExact();
        Vm.beginAtomic();
        int running = busy - blocked;
        Vm.endAtomic();
        return running;
    }

    public long getStealCount() {
        assumeExact();
        return 0;
    }

    public long getQueuedTaskCount() {
        return countQueued(true);
    }

    public int getQueuedSubmissionCount() {
        return countQueued(false);
    }

    public boolean hasQueuedSubmissions() {
        return countQueued(false) > 0;
    }

    private int countQueued(boolean areForked) {
        assumeExact();
        int count = 0;
        Vm.beginAtomic();
        for (Chain<ForkJoinTask<?>> each = queue; each != null; each = each.rest) {
            count += (each.first.lineage != null) == areForked ? 1 : 0;
        }
        Vm.endAtomic();
        return count;
    }

    public boolean isTerminating() {
        Vm.beginAtomic();
        boolean isTerminating = (phase == STOPPED || (phase == SHUT_DOWN && isQuiescent())) && !isTerminated();
        Vm.endAtomic();
        return isTerminating;
    }

    public int getParallelism() {
        return parallelism;
    }

    public boolean getAsyncMode() {
        return asyncMode;
    }

    public ForkJoinWorkerThreadFactory getFactory() {
        return factory;
    }

    public Thread.UncaughtExceptionHandler getUncaughtExceptionHandler() {
        return handler;
    }
}
