package jdk.internal.ref;

import jmlcheck.vm.Internal;
import jmlcheck.vm.Vm;

/** Frees a direct buffer when the program asks. The collector never does. */
public class Cleaner {
    @Internal private Runnable action;

    private Cleaner(Runnable action) {
        this.action = action;
    }

    public static Cleaner create(Object owner, Runnable action) {
        return action == null ? null : new Cleaner(action);
    }

    public void clean() {
        Vm.beginAtomic();
        Runnable taken = action;
        action = null;
        Vm.endAtomic();
        if (taken != null) {
            taken.run();
        }
    }
}
