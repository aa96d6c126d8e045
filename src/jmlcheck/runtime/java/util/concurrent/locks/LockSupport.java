package java.util.concurrent.locks;

import java.util.Objects;
import jmlcheck.vm.Clock;
import jmlcheck.vm.Gauge;
import jmlcheck.vm.Rounds;
import jmlcheck.vm.Topics;
import jmlcheck.vm.Vm;
import jmlcheck.vm.Waits;
import jmlcheck.vm.WithCaller;

/** The JDK's own callers park in loops, so they are spared spurious wake-ups. */
public class LockSupport {
    private LockSupport() {}

    public static void unpark(Thread thread) {
        if (thread != null) {
            Thread.grantPermit(thread);
        }
    }

    @WithCaller public static native void park();

    @WithCaller public static native void park(Object blocker);

    @WithCaller public static native void parkNanos(long nanos);

    @WithCaller public static native void parkNanos(Object blocker, long nanos);

    @WithCaller public static native void parkUntil(long deadline);

    @WithCaller public static native void parkUntil(Object blocker, long deadline);

    public static void setCurrentBlocker(Object blocker) {
        ThreadStatus.setBlocker(blocker);
    }

    public static Object getBlocker(Thread thread) {
        return ThreadStatus.blockerOf(Objects.requireNonNull(thread));
    }

    static void park(Class<?> caller) {
        awaitPermit(isUsers(caller) ? Vm.SPURIOUS : 0, 0);
    }

    static void park(Object blocker, Class<?> caller) {
        setCurrentBlocker(blocker);
        awaitPermit(isUsers(caller) ? Vm.SPURIOUS : 0, 0);
        setCurrentBlocker(null);
    }

    static void parkNanos(long nanos, Class<?> caller) {
        if (nanos > 0) {
            awaitPermit(isUsers(caller) ? Vm.TIMED | Vm.SPURIOUS : Vm.TIMED, nanos);
        }
    }

    static void parkNanos(Object blocker, long nanos, Class<?> caller) {
        if (nanos > 0) {
            setCurrentBlocker(blocker);
            parkNanos(nanos, caller);
            setCurrentBlocker(null);
        }
    }

    static void parkUntil(long deadline, Class<?> caller) {
        awaitPermit(isUsers(caller) ? Vm.TIMED | Vm.SPURIOUS : Vm.TIMED, LockCondition.nanosUntil(deadline));
    }

    static void parkUntil(Object blocker, long deadline, Class<?> caller) {
        setCurrentBlocker(blocker);
        parkUntil(deadline, caller);
        setCurrentBlocker(null);
    }

    private static boolean isUsers(Class<?> caller) {
        if (caller.getName().startsWith("java.util.concurrent.")) {
            return false;
        }
        Vm.track(Topics.USER_PARKING);
        return true;
    }

    private static void awaitPermit(int mode, long nanos) {
        Gauge permit = Thread.permitOf(Vm.currentThread());
        Clock.Deadline deadline = Clock.after(nanos, mode);
        boolean isTimed = (mode & Vm.TIMED) != 0;
        int outcome = ThreadStatus.awaitLevel(permit, Waits.within(mode | Vm.INTERRUPTIBLE, nanos), 1, isTimed, null);
        permit.level = 0;
        if (outcome == Vm.TIMED_OUT && nanos > 0) {
            boolean isEarly = deadline != null && !Rounds.isSpent() && (mode & Vm.SPURIOUS) != 0 && Vm.choose(0, 1) == 1;
            Clock.reach(isEarly ? null : deadline);
        }
        Vm.redoEntries(true);
        Vm.endAtomic();
    }
}
