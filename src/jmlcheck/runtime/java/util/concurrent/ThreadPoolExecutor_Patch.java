package java.util.concurrent;

import java.util.List;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;

/** The JDK's own pool, without a security manager. */
final class ThreadPoolExecutor_Patch {
    private static final RejectedExecutionHandler defaultHandler = new ThreadPoolExecutor.AbortPolicy();

    private ReentrantLock mainLock;
    private Condition termination;

    private void checkShutdownAccess() {}

    public native void shutdown();

    public native List<Runnable> shutdownNow();

    public native boolean isTerminated();

    /** The JDK's version polls with a time-out, which would hide a deadlock. */
    public void close() {
        shutdown();
        boolean wasInterrupted = false;
        mainLock.lock();
        try {
            while (!isTerminated()) {
                try {
                    termination.await();
                } catch (InterruptedException interrupted) {
                    wasInterrupted = true;
                    shutdownNow();
                }
            }
        } finally {
            mainLock.unlock();
        }
        if (wasInterrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
