package java.util.concurrent;

import jmlcheck.vm.Clock;
import jmlcheck.vm.Gauge;
import jmlcheck.vm.Vm;
import jmlcheck.vm.Waits;

/** CompletableFuture's timers. Each is a daemon thread, and so may go off at any moment. */
final class Delays {
    /** Below zero while a timer runs its action. The JDK has one thread for all of them. */
    private static final Gauge turn = new Gauge();

    private Delays() {}

    static void failAfter(CompletableFuture<?> future, long nanos) {
        unlessDone(future, nanos, () -> future.completeExceptionally(new TimeoutException()));
    }

    static <T> void completeAfter(CompletableFuture<T> future, T value, long nanos) {
        unlessDone(future, nanos, () -> future.complete(value));
    }

    static Executor executor(long nanos, Executor target) {
        return task -> {
            Clock.Deadline deadline = Clock.after(nanos);
            start(() -> fire(deadline, () -> target.execute(task)));
        };
    }

    private static void unlessDone(CompletableFuture<?> future, long nanos, Runnable action) {
        Clock.Deadline deadline = Clock.after(nanos);
        int mode = Waits.within(Vm.TIMED, nanos);
        start(() -> {
            if ((mode & Vm.TIMED) == 0) {
                Waits.awaitNothing(mode);
            }
            if (!future.isDone()) {
                fire(deadline, action);
            }
        });
    }

    private static void fire(Clock.Deadline deadline, Runnable action) {
        Vm.label(turn, "another timer's action to end");
        Vm.awaitLevel(turn, 0, 0);
        turn.level = -1;
        Vm.endAtomic();
        Clock.reach(deadline);
        // The JDK runs it as a task whose outcome nobody asks for.
        new FutureTask<>(action, null).run();
        turn.level = 0;
    }

    private static void start(Runnable body) {
        Thread timer = new Thread(null, body, "CompletableFutureDelayScheduler", 0, false);
        timer.setDaemon(true);
        timer.start();
    }
}
