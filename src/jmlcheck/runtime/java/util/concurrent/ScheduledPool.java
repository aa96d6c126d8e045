package java.util.concurrent;

import jmlcheck.harness.Scenario;
import jmlcheck.vm.Clock;
import jmlcheck.vm.Internal;
import jmlcheck.vm.Rounds;
import jmlcheck.vm.Topics;
import jmlcheck.vm.Vm;

/**
 * A scheduled pool with no clock. Any time may pass between two calls, so all that is certain is
 * that a task starts after those that were queued before it with no longer a delay.
 */
final class ScheduledPool extends FactoryPool<ScheduledPool.Task<?>> implements ScheduledExecutorService {
    private static final long KEEP_ALIVE_NANOS = 10_000_000;
    /** Tests give such delays to mean "never", and a real timer hardly has one. */
    private static final long MONTH_NANOS = 30L * 24 * 60 * 60 * 1_000_000_000;

    final class Task<V> extends FutureTask<V> implements RunnableScheduledFuture<V> {
        /** Zero for a task that runs once. */
        private final long period;
        private final boolean hasFixedRate;
        // How long after it was queued it can be due. A fixed rate may have fallen behind.
        @Internal private volatile long shortestDelay;
        @Internal private volatile long longestDelay;
        /** Zero until the program asks for a delay. */
        @Internal private volatile long dueAt;
        /** Null unless the program reads the clock. */
        @Internal private volatile Clock.Deadline deadline;

        Task(Callable<V> body, long delay, long period, boolean hasFixedRate) {
            super(body);
            this.period = period;
            this.hasFixedRate = hasFixedRate;
            shortestDelay = longestDelay = Math.min(Math.max(delay, 0), Long.MAX_VALUE / 2);
            dueAt = Vm.tracked(Topics.TASK_DELAYS) ? Clock.nanoTime() + longestDelay : 0;
            deadline = Clock.after(longestDelay);
        }

        @Override
        public void run() {
            if (mustNotRun()) {
                cancel(false);
            } else if (period == 0) {
                super.run();
            } else if (runAndReset()) {
                repeat();
            }
        }

        private boolean mustNotRun() {
            return period == 0 ? Vm.tracked(Topics.INTERRUPTS) && phase == STOPPED : phase != RUNNING;
        }

        private void repeat() {
            Rounds.awaitTurn(0);
            Vm.beginAtomic();
            boolean goesOn = phase == RUNNING;
            if (goesOn) {
                shortestDelay = hasFixedRate ? -1 : period;
                longestDelay = period;
                boolean keepsPace = hasFixedRate && !Rounds.areUsedUp();
                if (Vm.tracked(Topics.TASK_DELAYS)) {
                    dueAt = (keepsPace ? dueAt : Clock.nanoTime()) + period;
                }
                deadline = keepsPace && deadline != null ? deadline.plus(period) : Clock.after(period);
                queue = Chain.append(queue, this);
            }
            leaveAndHireIf(goesOn && needsWorker());
            if (!goesOn) {
                cancel(false);
            }
        }

        @Override
        public boolean isPeriodic() {
            return period != 0;
        }

        @Override
        public long getDelay(TimeUnit unit) {
            Vm.track(Topics.TASK_DELAYS);
            return unit.convert(dueAt - Clock.nanoTime(), TimeUnit.NANOSECONDS);
        }

        @Override
        public int compareTo(Delayed other) {
            Vm.track(Topics.TASK_DELAYS);
            if (other instanceof Task<?> task) {
                return Long.signum(dueAt - task.dueAt);
            }
            return Long.compare(getDelay(TimeUnit.NANOSECONDS), other.getDelay(TimeUnit.NANOSECONDS));
        }
    }

    private final int size;

    ScheduledPool(int size, ThreadFactory factory) {
        super(factory);
        if (size < 0) {
            throw new IllegalArgumentException();
        }
        this.size = size;
    }

    private boolean needsWorker() {
        return workers < Math.max(size, 1);
    }

    private <V> Task<V> add(Task<V> task) {
        beginTaking(task);
        queue = Chain.append(queue, task);
        leaveAndHireIf(needsWorker());
        return task;
    }

    @Override
    void awaitWork() {
        awaitTask();
        if (Scenario.looksAtRest() && areAllDelayed()) {
            Vm.endAtomic();
            Scenario.rest();
            awaitTask();
        }
    }

    private boolean areAllDelayed() {
        for (Chain<Task<?>> each = queue; each != null; each = each.rest) {
            if (each.first.longestDelay == 0) {
                return false;
            }
        }
        return queue != null;
    }

    private void awaitTask() {
        if (size == 0) {
            awaitWorkFor(KEEP_ALIVE_NANOS);
        } else {
            super.awaitWork();
        }
    }

    @Override
    boolean offersTask() {
        return firstThatComesDue() != null;
    }

    private Task<?> firstThatComesDue() {
        Chain<Task<?>> each = queue;
        while (each != null && !comesDue(each.first)) {
            each = each.rest;
        }
        return each == null ? null : each.first;
    }

    /** The worker of a pool with no core threads polls, so it cannot be held back. */
    private boolean comesDue(Task<?> task) {
        if (!Vm.tracked(Topics.TESTS) || size == 0 || task.longestDelay < MONTH_NANOS) {
            return true;
        }
        Vm.assumption("In a test, a task that is scheduled 30 days or more ahead never comes due.");
        return false;
    }

    @Override
    Task<?> dequeue() {
        Chain<Task<?>> ready = null;
        long earliest = Long.MAX_VALUE;
        for (Chain<Task<?>> each = queue; each != null; each = each.rest) {
            if (each.first.shortestDelay < earliest && comesDue(each.first)) {
                ready = new Chain<>(each.first, ready);
            }
            earliest = Math.min(earliest, each.first.longestDelay);
        }
        // A worker whose rounds are limited must not spend them all on one task.
        Task<?> task = Rounds.isSpent() ? firstThatComesDue() : ready.any();
        queue = Chain.without(queue, task);
        Clock.reach(task.deadline, task.isPeriodic());
        return task;
    }

    @Override
    Chain<Task<?>> abandon(boolean isStopping) {
        for (Chain<Task<?>> each = isStopping ? null : queue; each != null; each = each.rest) {
            if (each.first.isPeriodic() || each.first.isCancelled()) {
                each.first.cancel(false);
                queue = Chain.without(queue, each.first);
            }
        }
        return super.abandon(isStopping);
    }

    @Override
    public <V> ScheduledFuture<V> schedule(Callable<V> body, long delay, TimeUnit unit) {
        return add(new Task<>(body, unit.toNanos(delay), 0, false));
    }

    @Override
    public ScheduledFuture<?> schedule(Runnable body, long delay, TimeUnit unit) {
        return schedule(Executors.callable(body), delay, unit);
    }

    @Override
    public ScheduledFuture<?> scheduleAtFixedRate(Runnable body, long delay, long period, TimeUnit unit) {
        return addPeriodic(Executors.callable(body), unit.toNanos(delay), unit.toNanos(period), true);
    }

    @Override
    public ScheduledFuture<?> scheduleWithFixedDelay(Runnable body, long delay, long period, TimeUnit unit) {
        return addPeriodic(Executors.callable(body), unit.toNanos(delay), unit.toNanos(period), false);
    }

    private Task<?> addPeriodic(Callable<?> body, long delay, long period, boolean hasFixedRate) {
        if (period <= 0) {
            throw new IllegalArgumentException();
        }
        return add(new Task<>(body, delay, Math.min(period, Long.MAX_VALUE / 2), hasFixedRate));
    }

    @Override
    public void execute(Runnable body) {
        submit(body);
    }

    @Override
    public Future<?> submit(Runnable body) {
        return submit(Executors.callable(body));
    }

    @Override
    public <V> Future<V> submit(Runnable body, V result) {
        return submit(Executors.callable(body, result));
    }

    @Override
    public <V> Future<V> submit(Callable<V> body) {
        return schedule(body, 0, TimeUnit.NANOSECONDS);
    }
}
