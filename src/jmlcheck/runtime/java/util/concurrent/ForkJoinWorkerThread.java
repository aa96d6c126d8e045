package java.util.concurrent;

import jmlcheck.vm.Quiet;
import jmlcheck.vm.Topics;
import jmlcheck.vm.Vm;

public class ForkJoinWorkerThread extends Thread {
    final ForkJoinPool pool;
    /** The worker that its present task was stolen from, and so on back. */
    @Quiet Chain<Thread> victims;
    /** It was started beyond the pool's parallelism. */
    @Quiet boolean isSpare;

    protected ForkJoinWorkerThread(ForkJoinPool pool) {
        super(Vm.tracked(Topics.THREAD_NAMES) ? pool.nextWorkerName() : "");
        if (!Vm.tracked(Topics.THREAD_NAMES)) {
            Vm.label(this, null);
        }
        this.pool = pool;
        pool.mayClearLocals(this);
        setDaemon(true);
        if (pool.getUncaughtExceptionHandler() != null) {
            setUncaughtExceptionHandler(pool.getUncaughtExceptionHandler());
        }
    }

    public ForkJoinPool getPool() {
        return pool;
    }

    protected void onStart() {}

    protected void onTermination(Throwable cause) {}

    @Override
    public void run() {
        try {
            onStart();
            pool.work(null);
        } catch (Throwable thrown) {
            onTermination(thrown);
            throw thrown;
        }
        onTermination(null);
    }
}
