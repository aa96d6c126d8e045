package java.lang.ref;

import jmlcheck.vm.Refusal;

/** Refused: the collector may clear a reference at any moment, and the search never would. */
public abstract class Reference<T> {
    Reference(T referent) {
        this(referent, null);
    }

    Reference(T referent, ReferenceQueue<? super T> queue) {
        throw Refusal.of("a weak, soft or phantom reference (java.lang.ref.Reference)");
    }

    public static void reachabilityFence(Object object) {}
}
