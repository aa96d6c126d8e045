package java.lang.ref;

import java.util.Map;
import jmlcheck.vm.Host;
import jmlcheck.vm.Internal;
import jmlcheck.vm.Vm;

/** Waiting for a reference is left out. */
public class ReferenceQueue<T> {
    @Internal private volatile Reference<?> head;

    public ReferenceQueue() {}

    /** The caller has begun an atomic section. */
    void add(Reference<?> reference) {
        reference.next = head == null ? reference : head;
        head = reference;
    }

    @SuppressWarnings("unchecked")
    public Reference<? extends T> poll() {
        Vm.beginAtomic();
        Collector.mayRun(this);
        Reference<?> first = head;
        if (first != null) {
            // Any query of a WeakHashMap may drop its stale entries.
            if (!(first instanceof Map.Entry && Host.isJdkClass(first.getClass()))) {
                Vm.countWrite(this);
            }
            head = first.next == first ? null : first.next;
            first.next = null;
        }
        Vm.endAtomic();
        return (Reference<? extends T>) first;
    }
}
