package java.lang.ref;

import java.util.Map;
import java.util.concurrent.TimeUnit;
import jmlcheck.vm.Gauge;
import jmlcheck.vm.Host;
import jmlcheck.vm.Internal;
import jmlcheck.vm.Vm;
import jmlcheck.vm.Waits;

/** A stack of the references that were enqueued. */
public class ReferenceQueue<T> {
    @Internal private volatile Reference<?> head;
    /** One while there is a head. Null until some thread has had to wait. */
    @Internal private volatile Gauge filled;

    public ReferenceQueue() {}

    /** The caller has begun an atomic section. */
    void add(Reference<?> reference) {
        reference.next = head == null ? reference : head;
        setHead(reference);
    }

    private void setHead(Reference<?> reference) {
        head = reference;
        if (filled != null) {
            filled.level = reference == null ? 0 : 1;
        }
    }

    public Reference<? extends T> poll() {
        Vm.beginAtomic();
        Collector.mayRun(this);
        Reference<? extends T> first = take();
        Vm.endAtomic();
        return first;
    }

    public Reference<? extends T> remove() throws InterruptedException {
        return remove(0);
    }

    public Reference<? extends T> remove(long millis) throws InterruptedException {
        if (millis < 0) {
            throw new IllegalArgumentException("Negative timeout value");
        }
        Vm.beginAtomic();
        Collector.mayRun(this);
        Reference<? extends T> first = take();
        if (first != null) {
            Vm.endAtomic();
            return first;
        }
        if (filled == null) {
            filled = new Gauge();
            Vm.label(filled, "a reference in its queue");
        }
        Gauge gauge = filled;
        Collector.runUnasked();
        Vm.endAtomic();
        int mode = millis == 0 ? Vm.INTERRUPTIBLE : Waits.LIMITED;
        int outcome = Waits.begin(gauge, 1, mode, TimeUnit.MILLISECONDS.toNanos(millis));
        Vm.redoEntries(true);
        first = outcome == Vm.DONE ? take() : null;
        Vm.endAtomic();
        return Waits.succeeded(outcome) ? first : null;
    }

    /** The caller has begun an atomic section. */
    @SuppressWarnings("unchecked")
    private Reference<? extends T> take() {
        Reference<?> first = head;
        if (first != null) {
            // Any query of a WeakHashMap may drop its stale entries.
            if (!(first instanceof Map.Entry && Host.isJdkClass(first.getClass()))) {
                Vm.countWrite(this);
            }
            setHead(first.next == first ? null : first.next);
            first.next = null;
        }
        return (Reference<? extends T>) first;
    }
}
