package java.util.concurrent;

import java.util.Objects;
import jmlcheck.vm.Internal;
import jmlcheck.vm.Quiet;
import jmlcheck.vm.Topics;
import jmlcheck.vm.Vm;

/**
 * A Callable as a ForkJoinTask. For one that was submitted to a pool, JDKs differ on whether cancel
 * interrupts it and on whether a checked exception is wrapped, so both ways are covered.
 */
final class AdaptedTask<V> extends ForkJoinTask<V> implements RunnableFuture<V> {
    /** A task given to execute. Nobody can ask for its exception, so that goes to the thread's handler. */
    static final class Unwatched extends RecursiveAction {
        private final Runnable body;

        Unwatched(Runnable body) {
            this.body = Objects.requireNonNull(body);
        }

        @Override
        protected void compute() {
            body.run();
        }

        @Override
        void watchFailure(Throwable thrown) {}

        @Override
        void fail(Throwable thrown) {
            Thread thread = Vm.currentThread();
            try {
                thread.getUncaughtExceptionHandler().uncaughtException(thread, thrown);
            } catch (Throwable ignored) {
                // Java ignores what a handler throws.
            }
        }
    }

    private final Callable<? extends V> body;
    private final boolean wasSubmitted;
    @Internal private V result;
    @Internal private volatile Thread runner;
    @Internal private volatile boolean hasInterrupted;
    @Quiet private boolean threwChecked;

    AdaptedTask(Callable<? extends V> body, boolean wasSubmitted) {
        this.body = Objects.requireNonNull(body);
        this.wasSubmitted = wasSubmitted;
    }

    @Override
    public V getRawResult() {
        return result;
    }

    @Override
    protected void setRawResult(V value) {
        result = value;
    }

    @Override
    protected boolean exec() {
        noteRunner(Vm.currentThread());
        try {
            result = body.call();
        } catch (Exception thrown) {
            threwChecked = !(thrown instanceof RuntimeException);
            boolean isBare = !threwChecked || (wasSubmitted && Vm.choose(0, 1) == 1);
            ForkJoinTask.<RuntimeException>rethrow(isBare ? thrown : new RuntimeException(thrown));
        } finally {
            noteRunner(null);
        }
        return true;
    }

    @Override
    void watchFailure(Throwable thrown) {
        if (!threwChecked) {
            super.watchFailure(thrown);
        }
    }

    /** The interrupt of a cancellation does not outlast the task. */
    private void noteRunner(Thread thread) {
        if (Vm.tracked(Topics.INTERRUPTS)) {
            Vm.beginAtomic();
            runner = thread;
            if (hasInterrupted) {
                Thread.interrupted();
            }
            Vm.endAtomic();
        }
    }

    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        boolean isCancelled = super.cancel(false);
        if (isCancelled && mayInterruptIfRunning && wasSubmitted) {
            Vm.track(Topics.INTERRUPTS);
            Vm.beginAtomic();
            if (runner != null && Vm.choose(0, 1) == 1) {
                runner.interrupt();
                hasInterrupted = true;
            }
            Vm.endAtomic();
        }
        return isCancelled;
    }

    @Override
    public void run() {
        runOnce();
    }
}
