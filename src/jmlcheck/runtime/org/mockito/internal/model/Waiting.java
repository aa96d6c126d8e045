package org.mockito.internal.model;

import java.util.concurrent.TimeUnit;
import jmlcheck.vm.Gauge;
import jmlcheck.vm.Vm;
import jmlcheck.vm.Waits;

/** The waits of a verification. Each is an action of its own. */
public final class Waiting {
    private Waiting() {}

    public static void forTime(long millis) {
        Gauge never = new Gauge();
        Vm.label(never, "time to pass");
        until(never, millis);
    }

    static boolean until(Gauge gauge, long millis) {
        try {
            return Waits.await(gauge, 1, Waits.LIMITED, TimeUnit.MILLISECONDS.toNanos(millis));
        } catch (InterruptedException interrupt) {
            throw new RuntimeException("Thread sleep has been interrupted", interrupt);
        }
    }
}
