package java.util.stream;

import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;

/** In the common pool, a stream is split as on a machine with 2 processors. */
final class AbstractTask_Patch {
    private static final int PARTS_PER_WORKER = 4;

    public static int getLeafTarget() {
        ForkJoinPool pool = ForkJoinTask.getPool();
        boolean isCommon = pool == null || pool == ForkJoinPool.commonPool();
        return PARTS_PER_WORKER * (isCommon ? 1 : pool.getParallelism());
    }
}
