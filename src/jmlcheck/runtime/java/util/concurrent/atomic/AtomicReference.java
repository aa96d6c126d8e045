package java.util.concurrent.atomic;

import java.io.Serializable;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import jmlcheck.vm.Atomic;
import jmlcheck.vm.Vm;

/** Each operation is one action, and one that fails writes nothing. */
public class AtomicReference<V> implements Serializable {
    @Atomic private volatile V value;

    public AtomicReference() {}

    public AtomicReference(V initial) {
        value = initial;
    }

    public final V get() {
        return value;
    }

    public final void set(V update) {
        value = update;
    }

    public final V getAndSet(V update) {
        Vm.beginAtomic();
        V old = value;
        value = update;
        Vm.endAtomic();
        return old;
    }

    public final boolean compareAndSet(V expected, V update) {
        Vm.beginAtomic();
        boolean matches = value == expected;
        if (matches) {
            value = update;
        }
        Vm.endAtomic();
        return matches;
    }

    public final V compareAndExchange(V expected, V update) {
        Vm.beginAtomic();
        V old = value;
        if (old == expected) {
            value = update;
        }
        Vm.endAtomic();
        return old;
    }

    public final boolean weakCompareAndSetVolatile(V expected, V update) {
        Vm.beginAtomic();
        boolean succeeds = value == expected && Vm.choose(0, 1) == 0;
        if (succeeds) {
            value = update;
        }
        Vm.endAtomic();
        return succeeds;
    }

    // The function is the user's code, so it runs between a read and a compare-and-set.

    public final V getAndUpdate(UnaryOperator<V> function) {
        while (true) {
            V old = value;
            V update = function.apply(old);
            if (compareAndSet(old, update)) {
                return old;
            }
        }
    }

    public final V updateAndGet(UnaryOperator<V> function) {
        while (true) {
            V old = value;
            V update = function.apply(old);
            if (compareAndSet(old, update)) {
                return update;
            }
        }
    }

    public final V getAndAccumulate(V operand, BinaryOperator<V> function) {
        while (true) {
            V old = value;
            V update = function.apply(old, operand);
            if (compareAndSet(old, update)) {
                return old;
            }
        }
    }

    public final V accumulateAndGet(V operand, BinaryOperator<V> function) {
        while (true) {
            V old = value;
            V update = function.apply(old, operand);
            if (compareAndSet(old, update)) {
                return update;
            }
        }
    }

    // Weaker modes run as the volatile ones do, which covers only some of their behaviours.

    public final V getPlain() {
        Vm.weakAccess("AtomicReference.getPlain");
        return value;
    }

    public final V getOpaque() {
        Vm.weakAccess("AtomicReference.getOpaque");
        return value;
    }

    public final V getAcquire() {
        Vm.weakAccess("AtomicReference.getAcquire");
        return value;
    }

    public final void lazySet(V update) {
        Vm.weakAccess("AtomicReference.lazySet");
        value = update;
    }

    public final void setPlain(V update) {
        Vm.weakAccess("AtomicReference.setPlain");
        value = update;
    }

    public final void setOpaque(V update) {
        Vm.weakAccess("AtomicReference.setOpaque");
        value = update;
    }

    public final void setRelease(V update) {
        Vm.weakAccess("AtomicReference.setRelease");
        value = update;
    }

    public final V compareAndExchangeAcquire(V expected, V update) {
        Vm.weakAccess("AtomicReference.compareAndExchangeAcquire");
        return compareAndExchange(expected, update);
    }

    public final V compareAndExchangeRelease(V expected, V update) {
        Vm.weakAccess("AtomicReference.compareAndExchangeRelease");
        return compareAndExchange(expected, update);
    }

    public final boolean weakCompareAndSet(V expected, V update) {
        Vm.weakAccess("AtomicReference.weakCompareAndSet");
        return weakCompareAndSetVolatile(expected, update);
    }

    public final boolean weakCompareAndSetPlain(V expected, V update) {
        Vm.weakAccess("AtomicReference.weakCompareAndSetPlain");
        return weakCompareAndSetVolatile(expected, update);
    }

    public final boolean weakCompareAndSetAcquire(V expected, V update) {
        Vm.weakAccess("AtomicReference.weakCompareAndSetAcquire");
        return weakCompareAndSetVolatile(expected, update);
    }

    public final boolean weakCompareAndSetRelease(V expected, V update) {
        Vm.weakAccess("AtomicReference.weakCompareAndSetRelease");
        return weakCompareAndSetVolatile(expected, update);
    }

    @Override
    public String toString() {
        return String.valueOf(value);
    }
}
