package java.util.concurrent;

import java.util.ArrayList;
import java.util.List;
import jmlcheck.vm.Clock;
import jmlcheck.vm.Gauge;
import jmlcheck.vm.Internal;
import jmlcheck.vm.Refusal;
import jmlcheck.vm.Topics;
import jmlcheck.vm.UsersMethods;
import jmlcheck.vm.Vm;
import jmlcheck.vm.Waits;

/**
 * Workers and a queue of tasks of type T. Giving a task, taking one and shutting down are one action
 * each. A method that is "inside" runs in its caller's atomic section, and one that "leaves" ends it.
 */
abstract class Pool<T> extends AbstractExecutorService {
    static final int RUNNING = 0;
    static final int SHUT_DOWN = 1;
    static final int STOPPED = 2;

    @Internal volatile int phase;
    @Internal volatile Chain<T> queue;
    /** Those that are being made count too. */
    @Internal volatile int workers;
    /** For shutdownNow. Empty unless interrupts are tracked. */
    @Internal private volatile Chain<Thread> threads;
    @Internal private volatile boolean hasOwnInterrupt;
    /** One while an idle worker has a task to take, or has to end. */
    private final Gauge work = new Gauge();
    private final Gauge terminated = new Gauge();

    Pool() {
        Vm.label(work, "a task from its pool");
        Vm.label(terminated, "a pool to terminate");
    }

    /** A thread that will call {@link #work} with this task, which may be null. */
    abstract Thread newWorker(T firstTask);

    /** Whether newWorker runs none of the user's code. */
    abstract boolean makesPlainThreads();

    abstract void runTask(T task);

    /** Inside. Removes the task that a worker gets from a queue that is not empty. */
    T dequeue() {
        T task = queue.first;
        queue = queue.rest;
        return task;
    }

    /** Inside. Whether a worker may take a task from a queue that is not empty. */
    boolean offersTask() {
        return true;
    }

    /** Begins an atomic section, once there is a task to take or the worker should end. */
    void awaitWork() {
        ThreadStatus.awaitLevel(work, 0, 1, false, work);
    }

    final void awaitWorkFor(long nanos) {
        Clock.Deadline deadline = Clock.after(nanos);
        if (ThreadStatus.awaitLevel(work, Waits.within(Vm.TIMED, nanos), 1, true, work) == Vm.TIMED_OUT) {
            Clock.reach(deadline);
        }
    }

    /** Inside. Leaves, by throwing, if the pool takes no more tasks. */
    final void requireRunning() {
        if (phase != RUNNING) {
            Vm.endAtomic();
            throw new RejectedExecutionException("the executor has been shut down");
        }
    }

    /** Leaves, and lets waiting threads see what has changed. */
    void leave() {
        work.level = (queue != null ? offersTask() : phase != RUNNING) ? 1 : 0;
        terminated.level = queue == null && phase != RUNNING && workers == 0 ? 1 : 0;
        Vm.endAtomic();
    }

    /** Leaves, and starts a worker. */
    final void leaveAndHire(T firstTask) {
        workers++;
        if (makesPlainThreads() && !Thread.bequeathsByUsersCode()) {
            newWorker(firstTask).start();
            leave();
            return;
        }
        leave();
        Thread thread = null;
        try {
            thread = newWorker(firstTask);
            if (thread != null) {
                if (UsersMethods.overrides(thread, "interrupt")) {
                    hasOwnInterrupt = true;
                }
                thread.start();
            }
        } catch (Throwable thrown) {
            Vm.beginAtomic();
            workers--;
            leave();
            throw thrown;
        }
        if (thread == null) {
            throw Refusal.of("a thread factory that gives null");
        }
    }

    final void leaveAndHireIf(boolean isNeeded) {
        if (isNeeded) {
            leaveAndHire(null);
        } else {
            leave();
        }
    }

    /** A worker's life. One that a task's exception ends is replaced. */
    final void work(T firstTask) {
        if (Vm.tracked(Topics.INTERRUPTS)) {
            Vm.beginAtomic();
            threads = Chain.append(threads, Vm.currentThread());
            boolean isInterrupted = resetInterrupt();
            Vm.endAtomic();
            interruptIf(isInterrupted);
        }
        try {
            for (T task = firstTask == null ? next() : firstTask; task != null; task = next()) {
                runTask(task);
            }
        } catch (Throwable thrown) {
            Vm.beginAtomic();
            retire();
            leave();
            // In this gap a new task can get a worker of its own, and so pass those in the queue.
            Vm.beginAtomic();
            leaveAndHireIf(replacesWorkers() && (phase == RUNNING || queue != null));
            throw thrown;
        }
    }

    /** Inside. */
    boolean replacesWorkers() {
        return true;
    }

    private T next() {
        awaitWork();
        T task = queue == null ? null : dequeue();
        boolean isInterrupted = false;
        if (task == null) {
            retire();
        } else if (Vm.tracked(Topics.INTERRUPTS)) {
            isInterrupted = resetInterrupt();
        }
        leave();
        interruptIf(isInterrupted);
        return task;
    }

    private void retire() {
        workers--;
        threads = Chain.without(threads, Vm.currentThread());
    }

    /** Inside. Clears the flag unless the pool has been stopped, and gives whether it is to be set. */
    private boolean resetInterrupt() {
        return phase == STOPPED || (Thread.interrupted() && keepsInterrupt());
    }

    /** Inside. Whether a flag that one task has left set is still there for the next. */
    boolean keepsInterrupt() {
        return false;
    }

    /** Not inside, since the user may have overridden interrupt. */
    static void interruptIf(boolean isDue) {
        if (isDue) {
            Vm.currentThread().interrupt();
        }
    }

    /** Inside. Removes the tasks that a shutdown of this kind keeps from running. */
    Chain<T> abandon(boolean isStopping) {
        Chain<T> abandoned = isStopping ? queue : null;
        if (isStopping) {
            queue = null;
        }
        return abandoned;
    }

    /** Gives the abandoned tasks. */
    final Chain<T> advanceTo(int target) {
        if (target == STOPPED) {
            Vm.track(Topics.INTERRUPTS);
        }
        Vm.beginAtomic();
        Vm.redoEntries(false);
        Vm.countWrite(this);
        if (target == SHUT_DOWN && phase == RUNNING && hasOwnInterrupt) {
            Vm.incomplete("shutdown interrupts idle workers, and their override of interrupt() was not run");
        }
        phase = Math.max(phase, target);
        Chain<Thread> victims = target == STOPPED ? threads : null;
        Chain<T> abandoned = abandon(target == STOPPED);
        leave();
        for (; victims != null; victims = victims.rest) {
            victims.first.interrupt();
        }
        return abandoned;
    }

    @Override
    public void shutdown() {
        advanceTo(SHUT_DOWN);
    }

    @Override
    public List<Runnable> shutdownNow() {
        List<Runnable> unrun = new ArrayList<>();
        for (Chain<T> each = advanceTo(STOPPED); each != null; each = each.rest) {
            unrun.add((Runnable) each.first);
        }
        return unrun;
    }

    @Override
    public boolean isShutdown() {
        return phase != RUNNING;
    }

    @Override
    public boolean isTerminated() {
        return terminated.level > 0;
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
        return Waits.awaitTermination(terminated, unit.toNanos(timeout));
    }

    public void close() {
        close(this, terminated);
    }

    /** The JDK's version polls with a time-out, which would hide a deadlock. */
    static void close(ExecutorService pool, Gauge terminated) {
        if (terminated.level > 0) {
            return;
        }
        pool.shutdown();
        try {
            Waits.await(terminated, 1, Vm.INTERRUPTIBLE | Waits.LEVEL_WINS, 0);
        } catch (InterruptedException interrupted) {
            pool.shutdownNow();
            Waits.awaitUninterruptibly(terminated, 1);
            Vm.currentThread().interrupt();
        }
    }
}
