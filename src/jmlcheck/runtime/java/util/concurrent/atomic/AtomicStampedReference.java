package java.util.concurrent.atomic;

import jmlcheck.vm.Atomic;
import jmlcheck.vm.Vm;

/** Each operation but an attempt is one action. Like the real class, it writes nothing if nothing would change. */
public class AtomicStampedReference<V> {
    @Atomic private volatile V reference;
    @Atomic private volatile int stamp;

    public AtomicStampedReference(V reference, int stamp) {
        this.reference = reference;
        this.stamp = stamp;
    }

    public V getReference() {
        return reference;
    }

    public int getStamp() {
        return stamp;
    }

    public V get(int[] holder) {
        Vm.beginAtomic();
        V seenReference = reference;
        int seenStamp = stamp;
        Vm.endAtomic();
        holder[0] = seenStamp;
        return seenReference;
    }

    public void set(V newReference, int newStamp) {
        Vm.beginAtomic();
        store(newReference, newStamp);
        Vm.endAtomic();
    }

    public boolean compareAndSet(V expected, V newReference, int expectedStamp, int newStamp) {
        return replace(expected, newReference, expectedStamp, newStamp);
    }

    private boolean replace(V expected, V newReference, int expectedStamp, int newStamp) {
        Vm.beginAtomic();
        boolean matches = reference == expected && stamp == expectedStamp;
        if (matches) {
            store(newReference, newStamp);
        }
        Vm.endAtomic();
        return matches;
    }

    public boolean weakCompareAndSet(
            V expected, V newReference, int expectedStamp, int newStamp) {
        return compareAndSet(expected, newReference, expectedStamp, newStamp);
    }

    /** A read and one compare-and-set, which loses to any update in between. */
    public boolean attemptStamp(V expected, int newStamp) {
        Vm.beginAtomic();
        boolean matches = reference == expected;
        int seen = stamp;
        Vm.endAtomic();
        return matches && (seen == newStamp || replace(expected, expected, seen, newStamp));
    }

    private void store(V newReference, int newStamp) {
        if (reference != newReference) {
            reference = newReference;
        }
        if (stamp != newStamp) {
            stamp = newStamp;
        }
    }
}
