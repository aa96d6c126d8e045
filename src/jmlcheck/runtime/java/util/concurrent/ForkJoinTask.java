package java.util.concurrent;

import java.io.Serializable;
import java.util.Collection;
import java.util.Objects;
import jmlcheck.vm.Gauge;
import jmlcheck.vm.Internal;
import jmlcheck.vm.Quiet;
import jmlcheck.vm.Topics;
import jmlcheck.vm.Vm;
import jmlcheck.vm.Waits;

/** A thread that joins a task may run it, if nobody has taken it yet, or else help its thief. */
public abstract class ForkJoinTask<V> implements Future<V>, Serializable {
    private static final int PENDING = 0;
    private static final int RETURNED = 1;
    private static final int THREW = 2;
    private static final int CANCELLED = 3;

    private final Gauge status = new Gauge();
    @Internal private volatile Throwable failure;
    @Internal private volatile Thread failedIn;
    @Internal private volatile short tag;
    /** While it is queued: the worker that forked it, then those that this one has stolen from. */
    @Quiet Chain<Thread> lineage;
    @Quiet FutureWatch watch;

    public ForkJoinTask() {}

    public abstract V getRawResult();

    protected abstract void setRawResult(V value);

    protected abstract boolean exec();

    // Running and completing.

    final void runOnce() {
        // Nobody can get hold of a future's task to cancel it.
        boolean isFutures = this instanceof CompletableFuture.Completion
                || this instanceof CompletableFuture.AsyncSupply || this instanceof CompletableFuture.AsyncRun;
        if (!isFutures && isDone()) {
            return;
        }
        boolean isComplete;
        Forks forks = Forks.begin();
        try {
            isComplete = exec();
        } catch (Throwable thrown) {
            Forks.end(forks, this);
            watchFailure(thrown);
            fail(thrown);
            return;
        }
        Forks.end(forks, null);
        if (isComplete) {
            quietlyComplete();
        }
    }

    void watchFailure(Throwable thrown) {
        FutureWatch.fail(this, thrown);
    }

    void fail(Throwable thrown) {
        recordFailure(thrown);
    }

    final boolean recordFailure(Throwable thrown) {
        return finish(THREW, thrown) == PENDING;
    }

    /** Gives the status before. */
    private long finish(int how, Throwable thrown) {
        Vm.beginAtomic();
        long before = status.level;
        if (before == PENDING) {
            status.level = how;
            failure = thrown;
            failedIn = thrown == null ? null : Vm.currentThread();
        }
        Vm.endAtomic();
        return before;
    }

    public final void quietlyComplete() {
        finish(RETURNED, null);
    }

    public void complete(V value) {
        try {
            setRawResult(value);
        } catch (Throwable thrown) {
            watchFailure(thrown);
            fail(thrown);
            return;
        }
        quietlyComplete();
    }

    public void completeExceptionally(Throwable thrown) {
        boolean isUnchecked = thrown instanceof RuntimeException || thrown instanceof Error;
        fail(isUnchecked ? thrown : new RuntimeException(thrown));
    }

    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        FutureWatch.read(this);
        long before = finish(CANCELLED, null);
        return before == PENDING || before == CANCELLED;
    }

    public void reinitialize() {
        Vm.beginAtomic();
        status.level = PENDING;
        failure = null;
        failedIn = null;
        watch = null;
        Vm.endAtomic();
    }

    // Forking and joining.

    private static ForkJoinPool nearestPool() {
        ForkJoinPool own = ForkJoinPool.current();
        return own == null ? ForkJoinPool.common : own;
    }

    public final ForkJoinTask<V> fork() {
        Forks.add(this);
        nearestPool().push(this);
        return this;
    }

    /** It may fail for no visible reason, as the real one does when other tasks lie on top. */
    public boolean tryUnfork() {
        boolean isTaken = nearestPool().claim(
                queued -> queued.first == this && isOwn() && (queued.rest == null || Vm.choose(0, 1) == 0)) != null;
        if (isTaken) {
            lineage = null;
        }
        return isTaken;
    }

    /** Whether it waits in the current thread's own queue. Threads outside a pool share one. */
    final boolean isOwn() {
        return lineage == null ? ForkJoinPool.current() == null : lineage.first == Vm.currentThread();
    }

    /** Whether a thread that joins this task runs the first of these. */
    boolean helpsWith(Chain<ForkJoinTask<?>> queued, ForkJoinPool pool) {
        if (queued.first != this) {
            Chain<Thread> forkers = queued.first.lineage;
            return forkers != null && Chain.contains(forkers.rest, Vm.currentThread());
        }
        boolean isCertain = isOwn() && (lineage != null || (pool == ForkJoinPool.common && queued.rest == null));
        return isCertain || Vm.choose(0, 1) == 0;
    }

    private int await(ForkJoinPool pool, int mode, long nanos) {
        FutureWatch.read(this);
        // JDK 17 looks at the flag even if the task is done.
        if ((mode & Vm.INTERRUPTIBLE) != 0 && Vm.tracked(Topics.INTERRUPTS) && Vm.mayChoose()
                && Vm.choose(0, 1) == 1 && Thread.interrupted()) {
            return Vm.INTERRUPTED;
        }
        boolean helps = (mode & Vm.TIMED) == 0 || Vm.choose(0, 1) == 0;
        while (helps) {
            ForkJoinTask<?> task = pool.claim(queued -> !isDone() && helpsWith(queued, pool));
            if (task != null) {
                ForkJoinPool.runTaken(task);
            }
            helps = task != null && (task != this || this instanceof CountedCompleter);
        }
        if (ForkJoinPool.current() != null && isDone()) {
            return Vm.DONE;
        }
        return ForkJoinPool.current() != null && Vm.tracked(Topics.INTERRUPTS)
                ? blockUnlessStopped(mode, nanos)
                : block(mode, nanos);
    }

    private int block(int mode, long nanos) {
        ForkJoinPool.beginBlocking();
        int outcome = Waits.begin(status, RETURNED, mode, nanos);
        ForkJoinPool.endBlocking();
        Vm.redoEntries(true);
        Vm.endAtomic();
        return outcome;
    }

    /** A worker that shutdownNow interrupts cancels the task that it waits for. */
    private int blockUnlessStopped(int mode, long nanos) {
        boolean wasInterrupted = false;
        int outcome;
        while ((outcome = block(mode | Vm.INTERRUPTIBLE, nanos)) == Vm.INTERRUPTED) {
            boolean isStopped = ForkJoinPool.current().phase == Pool.STOPPED;
            if (!isStopped && (mode & Vm.INTERRUPTIBLE) != 0) {
                return outcome;
            }
            wasInterrupted = true;
            if (isStopped) {
                cancel(true);
            }
        }
        Pool.interruptIf(wasInterrupted);
        return outcome;
    }

    final V joinIn(ForkJoinPool pool) {
        await(pool, 0, 0);
        throwIfFailed();
        return getRawResult();
    }

    private void throwIfFailed() {
        Throwable thrown = getException();
        if (thrown != null) {
            ForkJoinTask.<RuntimeException>rethrow(thrown);
        }
    }

    @SuppressWarnings("unchecked")
    static <T extends Throwable> void rethrow(Throwable thrown) throws T {
        throw (T) thrown;
    }

    public final V join() {
        return joinIn(nearestPool());
    }

    public final void quietlyJoin() {
        await(nearestPool(), 0, 0);
    }

    public final V invoke() {
        runOnce();
        return join();
    }

    public final void quietlyInvoke() {
        runOnce();
        quietlyJoin();
    }

    @Override
    public final V get() throws InterruptedException, ExecutionException {
        Waits.succeeded(await(nearestPool(), Vm.INTERRUPTIBLE, 0));
        return resultOfGet();
    }

    @Override
    public final V get(long timeout, TimeUnit unit)
            throws InterruptedException, ExecutionException, TimeoutException {
        if (!Waits.succeeded(await(nearestPool(), Waits.LIMITED, unit.toNanos(timeout)))) {
            throw new TimeoutException();
        }
        return resultOfGet();
    }

    private V resultOfGet() throws ExecutionException {
        Vm.beginAtomic();
        boolean wasCancelled = isCancelled();
        Throwable thrown = failure;
        boolean isForeign = failedIn != Vm.currentThread();
        Vm.endAtomic();
        if (wasCancelled) {
            throw new CancellationException();
        }
        if (thrown != null) {
            throw new ExecutionException(isForeign ? wrapped(thrown) : thrown);
        }
        return getRawResult();
    }

    public static void invokeAll(ForkJoinTask<?> first, ForkJoinTask<?> second) {
        invokeAll(new ForkJoinTask<?>[] {Objects.requireNonNull(first), Objects.requireNonNull(second)});
    }

    public static void invokeAll(ForkJoinTask<?>... tasks) {
        for (int i = tasks.length - 1; i > 0; i--) {
            tasks[i].fork();
        }
        for (int i = 0; i < tasks.length; i++) {
            if (i == 0) {
                tasks[i].runOnce();
            }
            tasks[i].quietlyJoin();
            Throwable thrown = tasks[i].getException();
            if (thrown != null) {
                for (int later = i + 1; later < tasks.length; later++) {
                    tasks[later].cancel(false);
                }
                ForkJoinTask.<RuntimeException>rethrow(thrown);
            }
        }
    }

    public static <T extends ForkJoinTask<?>> Collection<T> invokeAll(Collection<T> tasks) {
        invokeAll(tasks.toArray(new ForkJoinTask<?>[0]));
        return tasks;
    }

    // Queries.

    @Override
    public final boolean isDone() {
        return status.level != PENDING;
    }

    @Override
    public final boolean isCancelled() {
        return status.level == CANCELLED;
    }

    public final boolean isCompletedNormally() {
        FutureWatch.read(this);
        return status.level == RETURNED;
    }

    public final boolean isCompletedAbnormally() {
        FutureWatch.read(this);
        return status.level >= THREW;
    }

    public final Throwable getException() {
        FutureWatch.read(this);
        Vm.beginAtomic();
        Throwable thrown = isCancelled() ? new CancellationException() : failure;
        boolean isForeign = failure != null && failedIn != Vm.currentThread();
        Vm.endAtomic();
        return isForeign ? wrapped(thrown) : thrown;
    }

    /** Another thread's exception arrives as the cause of a new one of its class, if that can be made. */
    private static Throwable wrapped(Throwable cause) {
        Class<? extends Throwable> type = cause.getClass();
        try {
            try {
                return type.getConstructor(Throwable.class).newInstance(cause);
            } catch (NoSuchMethodException absent) {
                return type.getConstructor().newInstance().initCause(cause);
            }
        } catch (ReflectiveOperationException | RuntimeException impossible) {
            return cause;
        }
    }

    public static ForkJoinPool getPool() {
        return ForkJoinPool.current();
    }

    public static boolean inForkJoinPool() {
        return ForkJoinPool.current() != null;
    }

    public final short getForkJoinTaskTag() {
        return tag;
    }

    public final short setForkJoinTaskTag(short update) {
        Vm.beginAtomic();
        short old = tag;
        tag = update;
        Vm.endAtomic();
        return old;
    }

    public final boolean compareAndSetForkJoinTaskTag(short expected, short update) {
        Vm.beginAtomic();
        boolean matches = tag == expected;
        if (matches) {
            tag = update;
        }
        Vm.endAtomic();
        return matches;
    }

    public static ForkJoinTask<?> adapt(Runnable body) {
        return adapt(body, null);
    }

    public static <T> ForkJoinTask<T> adapt(Runnable body, T result) {
        return adapt(Executors.callable(body, result));
    }

    public static <T> ForkJoinTask<T> adapt(Callable<? extends T> body) {
        return new AdaptedTask<>(body, false);
    }
}
