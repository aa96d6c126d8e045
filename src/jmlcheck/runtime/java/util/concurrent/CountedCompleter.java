package java.util.concurrent;

import jmlcheck.vm.Internal;
import jmlcheck.vm.UsersMethods;
import jmlcheck.vm.Vm;

/** Each use of the pending count is one action. Parallel streams are built on this class. */
public abstract class CountedCompleter<T> extends ForkJoinTask<T> {
    private final CountedCompleter<?> completer;
    @Internal private volatile int pending;

    protected CountedCompleter() {
        this(null, 0);
    }

    protected CountedCompleter(CountedCompleter<?> completer) {
        this(completer, 0);
    }

    protected CountedCompleter(CountedCompleter<?> completer, int pending) {
        this.completer = completer;
        this.pending = pending;
    }

    public abstract void compute();

    public void onCompletion(CountedCompleter<?> caller) {}

    public boolean onExceptionalCompletion(Throwable thrown, CountedCompleter<?> caller) {
        return true;
    }

    @Override
    protected final boolean exec() {
        compute();
        return false;
    }

    @Override
    public T getRawResult() {
        return null;
    }

    @Override
    protected void setRawResult(T value) {}

    public final CountedCompleter<?> getCompleter() {
        return completer;
    }

    public final CountedCompleter<?> getRoot() {
        return completer == null ? this : completer.getRoot();
    }

    public final int getPendingCount() {
        return pending;
    }

    public final void setPendingCount(int count) {
        pending = count;
    }

    public final void addToPendingCount(int change) {
        Vm.beginAtomic();
        pending += change;
        Vm.endAtomic();
    }

    public final boolean compareAndSetPendingCount(int expected, int count) {
        Vm.beginAtomic();
        boolean matches = pending == expected;
        if (matches) {
            pending = count;
        }
        Vm.endAtomic();
        return matches;
    }

    public final int decrementPendingCountUnlessZero() {
        Vm.beginAtomic();
        int before = pending;
        if (before != 0) {
            pending = before - 1;
        }
        Vm.endAtomic();
        return before;
    }

    public final CountedCompleter<?> firstComplete() {
        return decrementPendingCountUnlessZero() == 0 ? this : null;
    }

    public final CountedCompleter<?> nextComplete() {
        if (completer == null) {
            quietlyComplete();
            return null;
        }
        return completer.firstComplete();
    }

    public final void tryComplete() {
        CountedCompleter<?> caller = this;
        for (CountedCompleter<?> each = firstComplete(); each != null; each = each.nextComplete()) {
            each.onCompletion(caller);
            caller = each;
        }
    }

    public final void propagateCompletion() {
        CountedCompleter<?> each = firstComplete();
        while (each != null) {
            each = each.nextComplete();
        }
    }

    @Override
    public void complete(T value) {
        setRawResult(value);
        onCompletion(this);
        quietlyComplete();
        if (completer != null) {
            completer.tryComplete();
        }
    }

    public final void quietlyCompleteRoot() {
        getRoot().quietlyComplete();
    }

    /** The completers get the exception too, or else one that came first. */
    @Override
    final void watchFailure(Throwable thrown) {
        super.watchFailure(thrown);
        for (CountedCompleter<?> each = this; each != null && FutureWatch.isOn(); each = each.completer) {
            FutureWatch.of(each).add(FutureWatch.of(this));
            if (UsersMethods.overrides(each, "onExceptionalCompletion", Throwable.class, CountedCompleter.class)) {
                FutureWatch.read(this);
            }
        }
    }

    @Override
    final void fail(Throwable thrown) {
        CountedCompleter<?> caller = this;
        CountedCompleter<?> each = this;
        while (each != null && each.recordFailure(thrown) && each.onExceptionalCompletion(thrown, caller)) {
            caller = each;
            each = each.completer;
        }
    }

    @Override
    final boolean helpsWith(Chain<ForkJoinTask<?>> queued, ForkJoinPool pool) {
        CountedCompleter<?> each = queued.first instanceof CountedCompleter<?> task ? task : null;
        while (each != null && each != this) {
            each = each.completer;
        }
        // Recent JDKs leave the tasks of any other pool to its workers.
        return each == this
                && (pool == ForkJoinPool.current() || pool == ForkJoinPool.common || Vm.choose(0, 1) == 0);
    }
}
