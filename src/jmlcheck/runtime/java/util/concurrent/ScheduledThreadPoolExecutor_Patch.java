package java.util.concurrent;

import jmlcheck.vm.Clock;
import jmlcheck.vm.Rounds;

final class ScheduledThreadPoolExecutor_Patch {
    /** A task that has fallen behind the clock runs again with no wait, so each run is a round. */
    void reExecutePeriodic(RunnableScheduledFuture<?> task) {
        Rounds.awaitTurn(0);
        Clock.reach(null);
        real$reExecutePeriodic(task);
    }

    private native void real$reExecutePeriodic(RunnableScheduledFuture<?> task);
}
