package java.util.concurrent.atomic;

import jmlcheck.vm.Atomic;
import jmlcheck.vm.Vm;

/** Each operation but an attempt is one action. Like the real class, it writes nothing if nothing would change. */
public class AtomicMarkableReference<V> {
    @Atomic private volatile V reference;
    @Atomic private volatile boolean mark;

    public AtomicMarkableReference(V reference, boolean mark) {
        this.reference = reference;
        this.mark = mark;
    }

    public V getReference() {
        return reference;
    }

    public boolean isMarked() {
        return mark;
    }

    public V get(boolean[] holder) {
        Vm.beginAtomic();
        V seenReference = reference;
        boolean seenMark = mark;
        Vm.endAtomic();
        holder[0] = seenMark;
        return seenReference;
    }

    public void set(V newReference, boolean newMark) {
        Vm.beginAtomic();
        store(newReference, newMark);
        Vm.endAtomic();
    }

    public boolean compareAndSet(V expected, V newReference, boolean expectedMark, boolean newMark) {
        return replace(expected, newReference, expectedMark, newMark);
    }

    private boolean replace(V expected, V newReference, boolean expectedMark, boolean newMark) {
        Vm.beginAtomic();
        boolean matches = reference == expected && mark == expectedMark;
        if (matches) {
            store(newReference, newMark);
        }
        Vm.endAtomic();
        return matches;
    }

    public boolean weakCompareAndSet(
            V expected, V newReference, boolean expectedMark, boolean newMark) {
        return compareAndSet(expected, newReference, expectedMark, newMark);
    }

    /** A read and one compare-and-set, which loses to any update in between. */
    public boolean attemptMark(V expected, boolean newMark) {
        Vm.beginAtomic();
        boolean matches = reference == expected;
        boolean seen = mark;
        Vm.endAtomic();
        return matches && (seen == newMark || replace(expected, expected, seen, newMark));
    }

    private void store(V newReference, boolean newMark) {
        if (reference != newReference) {
            reference = newReference;
        }
        if (mark != newMark) {
            mark = newMark;
        }
    }
}
