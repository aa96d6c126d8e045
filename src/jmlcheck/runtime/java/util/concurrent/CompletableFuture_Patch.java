package java.util.concurrent;

import java.util.Objects;

/** The JDK's own class, except that time-outs and delays need no clock. */
final class CompletableFuture_Patch<T> {
    @SuppressWarnings("unchecked")
    public CompletableFuture<T> orTimeout(long timeout, TimeUnit unit) {
        CompletableFuture<T> self = (CompletableFuture<T>) (Object) this;
        Delays.failAfter(self, unit.toNanos(timeout));
        return self;
    }

    @SuppressWarnings("unchecked")
    public CompletableFuture<T> completeOnTimeout(T value, long timeout, TimeUnit unit) {
        CompletableFuture<T> self = (CompletableFuture<T>) (Object) this;
        Delays.completeAfter(self, value, unit.toNanos(timeout));
        return self;
    }

    public static Executor delayedExecutor(long delay, TimeUnit unit) {
        return Delays.executor(unit.toNanos(delay), ForkJoinPool.commonPool());
    }

    public static Executor delayedExecutor(long delay, TimeUnit unit, Executor executor) {
        return Delays.executor(unit.toNanos(delay), Objects.requireNonNull(executor));
    }
}
