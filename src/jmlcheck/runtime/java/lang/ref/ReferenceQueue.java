package java.lang.ref;

import jmlcheck.vm.Internal;
import jmlcheck.vm.Vm;

/** Only Reference.enqueue fills it. Waiting for the collector is left out. */
public class ReferenceQueue<T> {
    final Object lock = new Object();
    @Internal private Reference<?> head;

    public ReferenceQueue() {}

    /** The caller holds the lock. */
    void add(Reference<?> reference) {
        Vm.countWrite(this);
        reference.next = head == null ? reference : head;
        head = reference;
    }

    @SuppressWarnings("unchecked")
    public Reference<? extends T> poll() {
        if (head == null) {
            return null;
        }
        synchronized (lock) {
            Reference<?> first = head;
            if (first != null) {
                Vm.countWrite(this);
                head = first.next == first ? null : first.next;
                first.next = null;
            }
            return (Reference<? extends T>) first;
        }
    }
}
