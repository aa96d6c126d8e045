import java.util.concurrent.*;
import java.util.concurrent.locks.*;

/** Runs lists of operations in a thread each, and has what those operations share. */
class Lanes {
    /** The length of every time-out. */
    static final long T = 50;
    static final TimeUnit US = TimeUnit.MICROSECONDS;

    interface Op {
        Object run() throws Throwable;
    }

    static String attempt(Op op) {
        try {
            return String.valueOf(op.run());
        } catch (ExecutionException | CompletionException thrown) {
            return thrown.getCause().getClass().getSimpleName() + " inside";
        } catch (Throwable thrown) {
            return thrown.getClass().getSimpleName();
        }
    }

    /** A lane stops at its interrupt, so an operation that may block cannot block for ever. */
    static String race(boolean interrupts, Op[]... lanes) throws InterruptedException {
        String[] results = new String[lanes.length];
        Thread[] threads = new Thread[lanes.length];
        for (int at = 0; at < lanes.length; at++) {
            int lane = at;
            threads[at] = new Thread(() -> results[lane] = run(lanes[lane]));
        }
        for (Thread thread : threads) {
            thread.start();
        }
        if (interrupts) {
            Jitter.linger();
            for (Thread thread : threads) {
                thread.interrupt();
            }
        }
        for (Thread thread : threads) {
            thread.join();
        }
        return String.join(" | ", results);
    }

    private static String run(Op[] lane) {
        String results = "";
        for (int at = 0; at < lane.length && !results.contains("InterruptedException"); at++) {
            Jitter.pause();
            results += attempt(lane[at]) + ";";
        }
        return results;
    }

    static Op[] lane(Op... ops) {
        return ops;
    }

    static final class Log {
        private String text = "";

        String add(Object entry) {
            Jitter.pause();
            synchronized (this) {
                return text += entry;
            }
        }

        @Override
        public synchronized String toString() {
            return text;
        }
    }

    static <V> V fail() {
        throw new IllegalStateException();
    }

    static String finish(ExecutorService pool) throws InterruptedException {
        pool.shutdown();
        while (!pool.awaitTermination(10_000, US)) {
            continue;
        }
        return "ended";
    }

    static String holding(Lock lock, boolean isTaken, Op op) {
        if (!isTaken) {
            return "busy";
        }
        Jitter.pause();
        String result = attempt(op);
        lock.unlock();
        return result;
    }

    static String locked(Lock lock, Op op) throws InterruptedException {
        lock.lockInterruptibly();
        return holding(lock, true, op);
    }

    static String stamped(StampedLock lock, long stamp) {
        if (stamp == 0) {
            return "busy";
        }
        Jitter.pause();
        String seen = lock.isWriteLocked() + "" + lock.getReadLockCount();
        lock.unlock(stamp);
        return seen;
    }

    /** The part of a text that does not depend on an identity hash. */
    static String state(Object object) {
        String text = object.toString();
        return text.substring(text.indexOf('['));
    }

    static final class Mutex extends AbstractQueuedSynchronizer {
        @Override
        protected boolean tryAcquire(int unused) {
            boolean isTaken = compareAndSetState(0, 1);
            if (isTaken) {
                setExclusiveOwnerThread(Thread.currentThread());
            }
            return isTaken;
        }

        @Override
        protected boolean tryRelease(int unused) {
            setExclusiveOwnerThread(null);
            setState(0);
            return true;
        }
    }

    /** Logs each leaf of a tree of this depth. */
    static final class Tree extends RecursiveAction {
        private final Log log;
        private final String path;
        private final int depth;

        Tree(Log log, String path, int depth) {
            this.log = log;
            this.path = path;
            this.depth = depth;
        }

        @Override
        protected void compute() {
            if (depth == 0) {
                log.add(path);
            } else {
                invokeAll(new Tree(log, path + "l", depth - 1), new Tree(log, path + "r", depth - 1));
            }
        }
    }

    /** Forks its leaves, each of which logs its number. */
    static final class Fan extends CountedCompleter<Void> {
        private final Log log;
        private final int number;

        Fan(Fan parent, Log log, int number) {
            super(parent, parent == null ? number : 0);
            this.log = log;
            this.number = number;
        }

        @Override
        public void compute() {
            for (int leaf = 1; getCompleter() == null && leaf <= number; leaf++) {
                new Fan(this, log, leaf).fork();
            }
            log.add(getCompleter() == null ? "r" : number);
            tryComplete();
        }
    }

    static final class Cell {
        volatile int small;
        volatile long large;
        volatile String text = "0";
    }
}
