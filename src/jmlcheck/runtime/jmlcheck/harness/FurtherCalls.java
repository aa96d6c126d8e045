package jmlcheck.harness;

import java.util.concurrent.Future;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.StampedLock;
import jmlcheck.vm.Clock;
import jmlcheck.vm.Quiet;
import jmlcheck.vm.Topics;
import jmlcheck.vm.Vm;

/**
 * The calls that could still let a waiting call return. They are no part of a scenario: the kernel
 * asks for them only to tell a wait from a deadlock.
 */
final class FurtherCalls extends Thread {
    /** A call is also tried so often in a row, to pass a threshold. */
    private static final int BURST = 1024;

    /** What calls have returned, for any thread to pass. */
    @Quiet private static Link given;

    private final int call;
    private final Link earlier;
    private final int times;

    private FurtherCalls(int call, Link earlier, int times) {
        this.call = call;
        this.earlier = earlier;
        this.times = times;
    }

    static boolean areWanted() {
        return Vm.tracked(Topics.FURTHER_CALLS) && Vm.parameter(Scenario.IS_SERIAL) == 0;
    }

    static void keep(Object result) {
        if (Link.keyOf(given, result) < 0) {
            given = Link.with(given, given == null ? Integer.MAX_VALUE : given.key - 1, result);
        }
    }

    /** A client could use a result to do what no method of the class does. */
    static int noteResult(Object result) {
        for (Object each : Vm.reachable(result)) {
            if ((each == Scenario.target && each != result) || each instanceof Lock || each instanceof StampedLock) {
                Vm.track(Topics.OUTSIDE_CALLS);
            } else if (Catalog.isSynchronizer(each.getClass()) && !(each instanceof Future<?> done && done.isDone())) {
                Vm.track(Topics.OUTSIDE_SIGNALS);
            } else if (each != Scenario.target && Catalog.shape(each.getClass()) == Catalog.ENTITY) {
                Vm.track(Topics.OUTSIDE_VALUES);
            }
        }
        return 0;
    }

    /** For a thread that has made its calls. It may hold a lock, so it is one of those that go on. */
    static void standBy(boolean startsOthers) {
        while (areWanted()) {
            int count = Menu.size(Menu.FURTHER);
            int chosen = Vm.chooseCall(count, Scenario.FURTHER);
            Clock.leap();
            int call = Menu.call(Menu.FURTHER, chosen % count);
            int times = chosen < count ? 1 : BURST;
            int values = 0;
            for (Link each = given; each != null && Catalog.takesResult(call); each = each.next) {
                values++;
            }
            int choice = Vm.choose(0, 2 * Math.max(values, 1) - 1);
            Link value = values == 0 ? null : given;
            for (int skipped = choice / 2; skipped > 0; skipped--) {
                value = value.next;
            }
            Link earlier = value == null ? null : Link.with(null, 0, value.value);
            if ((choice & 1) == 0) {
                perform(call, earlier, times);
            } else if (startsOthers) {
                new FurtherCalls(call, earlier, times).start();
            } else {
                Vm.reject();
            }
        }
    }

    @Override
    public void run() {
        Vm.chooseCall(1, Scenario.ANY_TIME);
        perform(call, earlier, times);
    }

    private static void perform(int call, Link earlier, int times) {
        try {
            for (int made = 0; made < times; made++) {
                Scenario.current.perform(call, earlier);
            }
        } catch (Throwable thrown) {
            // Only what the call did to the object matters here.
        }
    }
}
