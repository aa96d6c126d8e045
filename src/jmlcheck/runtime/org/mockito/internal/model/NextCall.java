package org.mockito.internal.model;

import jmlcheck.vm.Gauge;
import jmlcheck.vm.Members;
import jmlcheck.vm.Vm;

/** Lets a verification wait for the next call on any mock, where the real one would poll. */
public final class NextCall {
    /** Null unless some thread has waited since the last call. */
    private static Gauge awaited;

    private NextCall() {}

    /** A failure's message prints mocks, which must wake nobody. */
    static void announce(int method) {
        if (awaited != null && !Members.name(method).equals("toString")) {
            awaited.level = 1;
            awaited = null;
        }
    }

    /** Gives false if the time ran out. */
    public static boolean await(long millis) {
        if (awaited == null) {
            awaited = new Gauge();
            Vm.label(awaited, "a call on a mock");
        }
        return Waiting.until(awaited, millis);
    }
}
