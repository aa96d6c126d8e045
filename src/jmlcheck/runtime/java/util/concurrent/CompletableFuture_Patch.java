package java.util.concurrent;

import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import jmlcheck.vm.Internal;
import jmlcheck.vm.Quiet;
import jmlcheck.vm.Topics;
import jmlcheck.vm.Vm;
import jmlcheck.vm.Waits;

/** The JDK's own class, with waits and timers that need no clock, and fewer actions on its stack. */
final class CompletableFuture_Patch<T> {
    volatile Object result;
    @Internal volatile CompletableFuture.Completion stack;
    @Quiet FutureWatch watch;

    @SuppressWarnings("unchecked")
    private CompletableFuture<T> self() {
        return (CompletableFuture<T>) (Object) this;
    }

    final boolean tryPushStack(CompletableFuture.Completion dependent) {
        Vm.beginAtomic();
        if (!(dependent instanceof StageWaiter)) {
            Vm.redoEntries(false);
            Vm.countWrite(this);
        }
        dependent.next = stack;
        stack = dependent;
        Vm.endAtomic();
        return true;
    }

    /** Any thread may come to run the dependents, so only the look at their stack joins this step. */
    public boolean complete(T value) {
        boolean isFirst = self().internalComplete(self().encodeValue(value));
        if (stack != null) {
            self().postComplete();
        }
        return isFirst;
    }

    private native void real$cleanStack();

    final void cleanStack() {
        Vm.beginAtomic();
        real$cleanStack();
        Vm.endAtomic();
    }

    private static native CompletableFuture.AltResult real$encodeThrowable(Throwable thrown);

    /** What the code of a stage throws comes here. */
    static CompletableFuture.AltResult encodeThrowable(Throwable thrown) {
        CompletableFuture.AltResult outcome = real$encodeThrowable(thrown);
        if (FutureWatch.counts(thrown)) {
            Vm.track(Topics.TASK_FAILURES);
            ((CompletableFuture$AltResult_Patch) (Object) outcome).unclaimed = thrown;
        }
        return outcome;
    }

    final boolean completeThrowable(Throwable thrown) {
        CompletableFuture.AltResult outcome = encodeThrowable(thrown);
        Vm.beginAtomic();
        boolean isFirst = self().internalComplete(outcome);
        if (isFirst) {
            FutureWatch.claim(self(), outcome);
        }
        Vm.endAtomic();
        return isFirst;
    }

    private native boolean real$completeThrowable(Throwable thrown, Object source);

    /** It passes on the source's exception, unless it is whenComplete's action that threw. */
    final boolean completeThrowable(Throwable thrown, Object source) {
        return source instanceof CompletableFuture.AltResult outcome && outcome.ex != null
                ? real$completeThrowable(thrown, source)
                : completeThrowable(thrown);
    }

    // For these two, null means that the thread was interrupted.

    private Object waitingGet(boolean isInterruptible) {
        return StageWaiter.await(self(), isInterruptible ? Vm.INTERRUPTIBLE : 0, 0) == Vm.DONE ? result : null;
    }

    private Object timedGet(long nanos) throws TimeoutException {
        int outcome = StageWaiter.await(self(), Waits.LIMITED, nanos);
        if (outcome == Vm.TIMED_OUT) {
            throw new TimeoutException();
        }
        return outcome == Vm.DONE ? result : null;
    }

    public CompletableFuture<T> orTimeout(long timeout, TimeUnit unit) {
        Delays.failAfter(self(), unit.toNanos(timeout));
        return self();
    }

    public CompletableFuture<T> completeOnTimeout(T value, long timeout, TimeUnit unit) {
        Delays.completeAfter(self(), value, unit.toNanos(timeout));
        return self();
    }

    public static Executor delayedExecutor(long delay, TimeUnit unit) {
        return Delays.executor(unit.toNanos(delay), ForkJoinPool.commonPool());
    }

    public static Executor delayedExecutor(long delay, TimeUnit unit, Executor executor) {
        return Delays.executor(unit.toNanos(delay), Objects.requireNonNull(executor));
    }

    // Whatever shows the outcome reads the future.

    private native T real$get() throws InterruptedException, ExecutionException;

    public T get() throws InterruptedException, ExecutionException {
        FutureWatch.read(self());
        return real$get();
    }

    private native T real$get(
            long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException;

    public T get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        FutureWatch.read(self());
        return real$get(timeout, unit);
    }

    private native T real$join();

    public T join() {
        FutureWatch.read(self());
        return real$join();
    }

    private native T real$getNow(T otherwise);

    public T getNow(T otherwise) {
        FutureWatch.read(self());
        return real$getNow(otherwise);
    }

    private native T real$resultNow();

    public T resultNow() {
        FutureWatch.read(self());
        return real$resultNow();
    }

    private native Throwable real$exceptionNow();

    public Throwable exceptionNow() {
        FutureWatch.read(self());
        return real$exceptionNow();
    }

    private native Future$State_Patch real$state();

    public Future$State_Patch state() {
        FutureWatch.read(self());
        return real$state();
    }

    private native boolean real$isCompletedExceptionally();

    public boolean isCompletedExceptionally() {
        FutureWatch.read(self());
        return real$isCompletedExceptionally();
    }

    private native boolean real$cancel(boolean interrupts);

    public boolean cancel(boolean interrupts) {
        FutureWatch.read(self());
        return real$cancel(interrupts);
    }

    // Every way to make a stage tells its watch where the outcome comes from.

    private native CompletableFuture<?> real$uniApplyStage(Executor executor, Function<?, ?> action);

    private CompletableFuture<?> uniApplyStage(Executor executor, Function<?, ?> action) {
        return FutureWatch.link(FutureWatch.after(this), real$uniApplyStage(executor, action));
    }

    private native CompletableFuture<?> real$uniAcceptStage(Executor executor, Consumer<?> action);

    private CompletableFuture<?> uniAcceptStage(Executor executor, Consumer<?> action) {
        return FutureWatch.link(FutureWatch.after(this), real$uniAcceptStage(executor, action));
    }

    private native CompletableFuture<?> real$uniRunStage(Executor executor, Runnable action);

    private CompletableFuture<?> uniRunStage(Executor executor, Runnable action) {
        return FutureWatch.link(FutureWatch.after(this), real$uniRunStage(executor, action));
    }

    private native CompletableFuture<?> real$uniWhenCompleteStage(Executor executor, BiConsumer<?, ?> action);

    private CompletableFuture<?> uniWhenCompleteStage(Executor executor, BiConsumer<?, ?> action) {
        return FutureWatch.link(FutureWatch.handling(self()), real$uniWhenCompleteStage(executor, action));
    }

    private native CompletableFuture<?> real$uniHandleStage(Executor executor, BiFunction<?, ?, ?> action);

    private CompletableFuture<?> uniHandleStage(Executor executor, BiFunction<?, ?, ?> action) {
        return FutureWatch.link(FutureWatch.handling(self()), real$uniHandleStage(executor, action));
    }

    private native CompletableFuture<?> real$uniExceptionallyStage(Executor executor, Function<?, ?> action);

    private CompletableFuture<?> uniExceptionallyStage(Executor executor, Function<?, ?> action) {
        return FutureWatch.link(FutureWatch.handling(self()), real$uniExceptionallyStage(executor, action));
    }

    private native CompletableFuture<?> real$uniComposeStage(Executor executor, Function<?, ?> action);

    private CompletableFuture<?> uniComposeStage(Executor executor, Function<?, ?> action) {
        FutureWatch link = FutureWatch.after(this);
        return FutureWatch.link(link, real$uniComposeStage(executor, FutureWatch.following(link, action)));
    }

    private native CompletableFuture<?> real$uniComposeExceptionallyStage(Executor executor, Function<?, ?> action);

    private CompletableFuture<?> uniComposeExceptionallyStage(Executor executor, Function<?, ?> action) {
        FutureWatch link = FutureWatch.handling(self());
        return FutureWatch.link(link, real$uniComposeExceptionallyStage(executor, FutureWatch.following(link, action)));
    }

    private native CompletableFuture<?> real$biApplyStage(
            Executor executor, CompletionStage<?> other, BiFunction<?, ?, ?> action);

    private CompletableFuture<?> biApplyStage(Executor executor, CompletionStage<?> other, BiFunction<?, ?, ?> action) {
        return FutureWatch.link(FutureWatch.after(this, other), real$biApplyStage(executor, other, action));
    }

    private native CompletableFuture<?> real$biAcceptStage(
            Executor executor, CompletionStage<?> other, BiConsumer<?, ?> action);

    private CompletableFuture<?> biAcceptStage(Executor executor, CompletionStage<?> other, BiConsumer<?, ?> action) {
        return FutureWatch.link(FutureWatch.after(this, other), real$biAcceptStage(executor, other, action));
    }

    private native CompletableFuture<?> real$biRunStage(Executor executor, CompletionStage<?> other, Runnable action);

    private CompletableFuture<?> biRunStage(Executor executor, CompletionStage<?> other, Runnable action) {
        return FutureWatch.link(FutureWatch.after(this, other), real$biRunStage(executor, other, action));
    }

    private native CompletableFuture<?> real$orApplyStage(
            Executor executor, CompletionStage<?> other, Function<?, ?> action);

    private CompletableFuture<?> orApplyStage(Executor executor, CompletionStage<?> other, Function<?, ?> action) {
        return FutureWatch.link(FutureWatch.after(this, other), real$orApplyStage(executor, other, action));
    }

    private native CompletableFuture<?> real$orAcceptStage(
            Executor executor, CompletionStage<?> other, Consumer<?> action);

    private CompletableFuture<?> orAcceptStage(Executor executor, CompletionStage<?> other, Consumer<?> action) {
        return FutureWatch.link(FutureWatch.after(this, other), real$orAcceptStage(executor, other, action));
    }

    private native CompletableFuture<?> real$orRunStage(Executor executor, CompletionStage<?> other, Runnable action);

    private CompletableFuture<?> orRunStage(Executor executor, CompletionStage<?> other, Runnable action) {
        return FutureWatch.link(FutureWatch.after(this, other), real$orRunStage(executor, other, action));
    }

    private static native CompletableFuture<?> real$uniCopyStage(CompletableFuture<?> source);

    private static CompletableFuture<?> uniCopyStage(CompletableFuture<?> source) {
        return FutureWatch.link(FutureWatch.after(source), real$uniCopyStage(source));
    }

    private native CompletableFuture.MinimalStage<T> real$uniAsMinimalStage();

    private CompletableFuture.MinimalStage<T> uniAsMinimalStage() {
        return FutureWatch.link(FutureWatch.after(this), real$uniAsMinimalStage());
    }

    private static native CompletableFuture<?> real$allOf(CompletableFuture<?>... stages);

    public static CompletableFuture<?> allOf(CompletableFuture<?>... stages) {
        return FutureWatch.link(FutureWatch.after((Object[]) stages), real$allOf(stages));
    }

    private static native CompletableFuture<?> real$anyOf(CompletableFuture<?>... stages);

    public static CompletableFuture<?> anyOf(CompletableFuture<?>... stages) {
        return FutureWatch.link(FutureWatch.after((Object[]) stages), real$anyOf(stages));
    }
}
