package java.util.concurrent;

import jmlcheck.vm.Gauge;
import jmlcheck.vm.Internal;
import jmlcheck.vm.Vm;
import jmlcheck.vm.Waits;

/** A thread that waits for a CompletableFuture. It takes its turn among the future's dependents. */
final class StageWaiter extends CompletableFuture.Completion {
    private final Gauge woken = new Gauge();
    @Internal private volatile boolean hasLeft;

    private StageWaiter() {}

    /** Gives DONE, TIMED_OUT or INTERRUPTED. */
    static int await(CompletableFuture<?> future, int mode, long nanos) {
        ForkJoinPool pool = ForkJoinPool.current();
        if (pool != null) {
            pool.helpUntilDone(future);
        }
        int outcome = new StageWaiter().queueAndWait(future, mode, nanos);
        if (outcome == Vm.DONE) {
            // As in the JDK, a thread that has waited may be the one that runs the other dependents.
            future.postComplete();
        }
        return outcome;
    }

    private int queueAndWait(CompletableFuture<?> future, int mode, long nanos) {
        Vm.beginAtomic();
        boolean waits = future.result == null;
        if (waits) {
            future.pushStack(this);
        }
        Vm.endAtomic();
        if (!waits) {
            return Vm.DONE;
        }
        ForkJoinPool.beginBlocking();
        int outcome = Waits.begin(woken, 1, mode | Waits.LEVEL_WINS, nanos);
        ForkJoinPool.endBlocking();
        Vm.redoEntries(true);
        if (outcome != Vm.DONE) {
            hasLeft = true;
            future.cleanStack();
        }
        Vm.endAtomic();
        return outcome;
    }

    @Override
    CompletableFuture<?> tryFire(int mode) {
        woken.level = 1;
        return null;
    }

    @Override
    boolean isLive() {
        return !hasLeft;
    }
}
