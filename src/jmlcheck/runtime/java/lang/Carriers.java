package java.lang;

import jmlcheck.vm.Host;
import jmlcheck.vm.Internal;
import jmlcheck.vm.Vm;

/**
 * Before JDK 24, a virtual thread that blocks in or for a monitor keeps its carrier, and so can
 * starve the others. The model has no carriers, so it gives no pass where that could happen.
 */
final class Carriers {
    private static final int COUNT = 2;
    private static final boolean MONITORS_PIN =
            Integer.parseInt(SystemProperties.initial("java.specification.version")) < 24;

    @Internal private static volatile int alive;

    private Carriers() {}

    /** A virtual thread starts or ends. */
    static void add(int change) {
        if (MONITORS_PIN && Host.usesMonitors()) {
            Vm.beginAtomic();
            alive += change;
            if (alive > COUNT) {
                Vm.incomplete("more than " + COUNT + " virtual threads are alive, and on this JDK `synchronized`"
                        + " can pin all carriers; check with JDK 24 or later");
            }
            Vm.endAtomic();
        }
    }
}
