package java.util;

import jmlcheck.vm.Clock;
import jmlcheck.vm.Internal;
import jmlcheck.vm.Rounds;
import jmlcheck.vm.Vm;
import jmlcheck.vm.Waits;

/**
 * The queue of a Timer. A periodic task that has fallen behind the clock runs again and again with
 * no wait in between, so each such run counts as a round. Its lock is held in all these methods.
 */
final class TaskQueue_Patch {
    /** Since the timer's thread last looked at the first task. */
    @Internal private boolean hasRepeated;
    @Internal private boolean repeatedBefore;

    TimerTask getMin() {
        if (Vm.currentThread() instanceof TimerThread) {
            repeatedBefore = hasRepeated;
            hasRepeated = false;
        }
        return real$getMin();
    }

    void rescheduleMin(long time) {
        hasRepeated = true;
        real$rescheduleMin(time);
    }

    /** Only the timer's thread asks, as it begins to look for a task. */
    boolean isEmpty() {
        if (hasRepeated && repeatedBefore) {
            repeatedBefore = false;
            boolean isHeldBack = Rounds.isSpent();
            while (isHeldBack && !real$isEmpty()) {
                isHeldBack = Vm.await(this, this, Waits.within(Vm.TIMED, 1) | ThreadStatus.expect(true, false)) == Vm.DONE;
            }
            Clock.reach(Clock.after(0), true);
        }
        return real$isEmpty();
    }

    private native TimerTask real$getMin();

    private native void real$rescheduleMin(long time);

    private native boolean real$isEmpty();
}
