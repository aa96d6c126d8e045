package java.util.concurrent;

import java.util.Objects;
import jmlcheck.vm.Gauge;
import jmlcheck.vm.Internal;
import jmlcheck.vm.Quiet;
import jmlcheck.vm.UsersMethods;
import jmlcheck.vm.Vm;
import jmlcheck.vm.Waits;

/** Starting, completing, cancelling and awaiting the task are one action each. An interrupt follows. */
public class FutureTask<V> implements RunnableFuture<V> {
    private static final int PENDING = 0;
    private static final int RETURNED = 1;
    private static final int THREW = 2;
    private static final int INTERRUPTING = 3;
    private static final int CANCELLED = 4;

    private final Gauge status = new Gauge();
    @Internal private volatile Callable<V> callable;
    @Internal private volatile Thread runner;
    @Internal private volatile Object outcome;
    @Quiet FutureWatch watch;

    public FutureTask(Callable<V> callable) {
        this.callable = Objects.requireNonNull(callable);
    }

    public FutureTask(Runnable runnable, V result) {
        callable = Executors.callable(runnable, result);
    }

    @Override
    public void run() {
        call(true);
    }

    protected boolean runAndReset() {
        return call(false);
    }

    /** Gives whether the task ran and can run again. */
    private boolean call(boolean keepsResult) {
        Vm.beginAtomic();
        Callable<V> claimed = runner == null ? callable : null;
        if (claimed != null) {
            runner = Vm.currentThread();
        }
        Vm.endAtomic();
        if (claimed == null) {
            return false;
        }
        V result;
        try {
            result = claimed.call();
        } catch (Throwable thrown) {
            if (!UsersMethods.overrides(this, "setException", Throwable.class)) {
                FutureWatch.fail(this, thrown);
            }
            setException(thrown);
            return releaseClaim();
        }
        if (keepsResult) {
            set(result);
        }
        // Unless a subclass gets in the way, completing has released the claim.
        return (!keepsResult || getClass() != FutureTask.class) && releaseClaim();
    }

    private boolean releaseClaim() {
        Vm.beginAtomic();
        runner = null;
        long found = status.level;
        Vm.endAtomic();
        awaitInterrupt(found);
        return found == PENDING;
    }

    /** An interrupt that is on its way must not hit the runner's next task. */
    private void awaitInterrupt(long found) {
        if (found == INTERRUPTING) {
            Vm.awaitLevel(status, 0, CANCELLED);
            Vm.endAtomic();
        }
    }

    private boolean finish(int how, Object value, boolean interrupts) {
        Vm.beginAtomic();
        long found = status.level;
        boolean isFirst = found == PENDING;
        Thread victim = isFirst && interrupts ? runner : null;
        if (isFirst && how == CANCELLED) {
            FutureWatch.read(this);
        }
        if (isFirst) {
            Vm.redoEntries(false);
            Vm.countWrite(this);
            status.level = victim == null ? how : INTERRUPTING;
            outcome = value;
            callable = null;
            runner = null;
        }
        Vm.endAtomic();
        if (victim != null) {
            interrupt(victim);
        }
        if (isFirst) {
            done();
        } else if (how != CANCELLED && getClass() == FutureTask.class) {
            awaitInterrupt(found);
        }
        return isFirst;
    }

    /** The runner may see that it is cancelled before this. */
    private void interrupt(Thread victim) {
        try {
            victim.interrupt();
        } finally {
            status.level = CANCELLED;
        }
    }

    protected void set(V value) {
        finish(RETURNED, value, false);
    }

    protected void setException(Throwable thrown) {
        finish(THREW, thrown, false);
    }

    protected void done() {}

    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        // To cancel is to do without the outcome. But who stops a timer takes it to be still running.
        if (FutureWatch.isOn() && !(this instanceof RunnableScheduledFuture<?> own && own.isPeriodic())) {
            FutureWatch.read(this);
        }
        return finish(CANCELLED, null, mayInterruptIfRunning);
    }

    @Override
    public boolean isCancelled() {
        return status.level >= INTERRUPTING;
    }

    @Override
    public boolean isDone() {
        return status.level != PENDING;
    }

    @Override
    public V get() throws InterruptedException, ExecutionException {
        FutureWatch.read(this);
        return report(Waits.begin(status, RETURNED, Vm.INTERRUPTIBLE | Waits.LEVEL_WINS, 0));
    }

    @Override
    public V get(long timeout, TimeUnit unit)
            throws InterruptedException, ExecutionException, TimeoutException {
        FutureWatch.read(this);
        int result = Waits.begin(status, RETURNED, Waits.LIMITED | Waits.LEVEL_WINS, unit.toNanos(timeout));
        if (result == Vm.TIMED_OUT) {
            Vm.endAtomic();
            throw new TimeoutException();
        }
        return report(result);
    }

    /** Ends the atomic section of a wait. */
    @SuppressWarnings("unchecked")
    private V report(int result) throws InterruptedException, ExecutionException {
        long how = status.level;
        Object value = outcome;
        Vm.redoEntries(true);
        Vm.endAtomic();
        Waits.succeeded(result);
        if (how >= INTERRUPTING) {
            throw new CancellationException();
        }
        if (how == THREW) {
            throw new ExecutionException((Throwable) value);
        }
        return (V) value;
    }

    @Override
    public String toString() {
        Vm.beginAtomic();
        long how = status.level;
        Object part = how == PENDING ? callable : outcome;
        Vm.endAtomic();
        return super.toString() + (how == PENDING ? "[Not completed, task = " + part + "]"
                : how == RETURNED ? "[Completed normally]"
                : how == THREW ? "[Completed exceptionally: " + part + "]" : "[Cancelled]");
    }
}
