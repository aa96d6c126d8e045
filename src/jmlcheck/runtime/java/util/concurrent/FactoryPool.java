package java.util.concurrent;

import java.util.Objects;
import jmlcheck.vm.Internal;
import jmlcheck.vm.Quiet;
import jmlcheck.vm.Topics;
import jmlcheck.vm.Vm;

/** A pool that Executors makes from a thread factory. */
abstract class FactoryPool<T extends Runnable> extends Pool<T> {
    /** Each task gets a new worker until there are enough, and waits in the queue after that. */
    static final class Fixed extends FactoryPool<Runnable> {
        private final int size;

        Fixed(int size, ThreadFactory factory) {
            super(factory);
            if (size <= 0) {
                throw new IllegalArgumentException();
            }
            this.size = size;
        }

        @Override
        public void execute(Runnable task) {
            beginTaking(task);
            if (workers < size) {
                leaveAndHire(task);
            } else {
                queue = Chain.append(queue, task);
                leave();
            }
        }

        @Override
        boolean replacesWorkers() {
            return workers < size;
        }
    }

    /** Its queue holds only tasks that have been handed to an idle worker. */
    static final class Cached extends FactoryPool<Runnable> {
        private static final long KEEP_ALIVE_NANOS = 60_000_000_000L;

        @Internal private volatile int waiting;

        Cached(ThreadFactory factory) {
            super(factory);
        }

        @Override
        public void execute(Runnable task) {
            beginTaking(task);
            if (waiting > Chain.size(queue)) {
                queue = Chain.append(queue, task);
                leave();
            } else {
                leaveAndHire(task);
            }
        }

        @Override
        void awaitWork() {
            Vm.beginAtomic();
            waiting++;
            Vm.endAtomic();
            awaitWorkFor(KEEP_ALIVE_NANOS);
            waiting--;
        }

        @Override
        Chain<Runnable> abandon(boolean isStopping) {
            return null;
        }
    }

    static final class PerTask extends FactoryPool<Runnable> {
        PerTask(ThreadFactory factory) {
            super(factory);
        }

        @Override
        public void execute(Runnable task) {
            beginTaking(task);
            leaveAndHire(task);
        }

        @Override
        void awaitWork() {
            Vm.beginAtomic();
        }

        @Override
        boolean replacesWorkers() {
            return false;
        }
    }

    private static final class Worker<T extends Runnable> implements Runnable {
        private final FactoryPool<T> pool;
        @Quiet private T firstTask;

        Worker(FactoryPool<T> pool, T firstTask) {
            this.pool = pool;
            this.firstTask = firstTask;
        }

        @Override
        public void run() {
            T task = firstTask;
            // Workers that differ only in their past are then the same to the search.
            firstTask = null;
            pool.work(task);
        }
    }

    private final ThreadFactory factory;

    FactoryPool(ThreadFactory factory) {
        this.factory = Objects.requireNonNull(factory);
    }

    /** Only a ThreadPoolExecutor has the figures that its text shows. */
    @Override
    public String toString() {
        Vm.track(Topics.POOL_CLASSES);
        return super.toString();
    }

    final void beginTaking(Runnable task) {
        Objects.requireNonNull(task);
        Vm.beginAtomic();
        Vm.redoEntries(false);
        Vm.delegate();
        requireRunning();
    }

    @Override
    final Thread newWorker(T firstTask) {
        return factory.newThread(new Worker<>(this, firstTask));
    }

    @Override
    final boolean makesPlainThreads() {
        return factory instanceof PoolThreads;
    }

    @Override
    final void runTask(T task) {
        task.run();
    }
}
