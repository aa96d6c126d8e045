package java.lang.ref;

import jmlcheck.vm.Internal;
import jmlcheck.vm.TestRun;
import jmlcheck.vm.Topics;
import jmlcheck.vm.Vm;

/**
 * Clears references: once on each path of its own accord, and whenever System.gc asks. Nothing can
 * tell a collection until a reference or its queue is looked at, so it waits for such a look. Only
 * for a cleaner, or a thread that waits on a queue, does it get a thread of its own.
 */
public final class Collector {
    @Internal private static volatile boolean hasRun;
    @Internal private static volatile boolean hasThread;

    private static final class Background extends VmThread {
        Background() {
            super("garbage collector", true);
        }

        @Override
        public void run() {
            Vm.beginAtomic();
            Object[] references = hasRun ? null : Vm.weaklyHolding();
            if (references != null) {
                listBound();
                collect(references);
            }
            Vm.endAtomic();
        }
    }

    private Collector() {}

    /** From now on it may run at any moment. The caller has begun an atomic section. */
    static void runUnasked() {
        if (Vm.mayChoose() && Vm.tracked(Topics.REFERENCES) && !hasThread && !hasRun && !TestRun.staysCalm()) {
            hasThread = true;
            new Background().start();
        }
    }

    /** The watched object is a reference or a queue. The caller has begun an atomic section. */
    static void mayRun(Object watched) {
        if (!Vm.mayChoose() || !Vm.tracked(Topics.REFERENCES)) {
            return;
        }
        Object[] references = hasRun ? null : Vm.weaklyHolding();
        if (references == null || !concerns(references, watched) || TestRun.staysCalm()) {
            return;
        }
        listBound();
        if (Vm.choose(0, 1) == 1) {
            collect(references);
        }
    }

    private static void listBound() {
        Vm.bound("once on each path, the collector may clear the weak and soft references"
                + " to what is not strongly reachable");
    }

    private static void collect(Object[] references) {
        hasRun = true;
        Vm.narrate("the garbage collector runs");
        for (Object each : references) {
            ((Reference<?>) each).collect();
        }
    }

    private static boolean concerns(Object[] references, Object watched) {
        for (Object each : references) {
            if (each == watched || ((Reference<?>) each).queue == watched) {
                return true;
            }
        }
        return false;
    }

    /** For System.gc. As on a JVM with memory to spare, what is softly reachable stays. */
    public static void run() {
        if (!Vm.mayChoose() || !Vm.tracked(Topics.REFERENCES)) {
            return;
        }
        Vm.assumption("System.gc clears the weak and phantom references that it can.");
        Vm.beginAtomic();
        Object[] softlyHeld = softReferents(Vm.weaklyHolding());
        Object[] references = Vm.weaklyHolding();
        for (int at = 0; references != null && at < references.length; at++) {
            if (!(references[at] instanceof SoftReference)) {
                ((Reference<?>) references[at]).collect();
            }
        }
        Reference.reachabilityFence(softlyHeld);
        Vm.endAtomic();
    }

    private static Object[] softReferents(Object[] references) {
        for (int at = 0; references != null && at < references.length; at++) {
            references[at] = references[at] instanceof SoftReference ? ((Reference<?>) references[at]).referent : null;
        }
        return references;
    }
}
