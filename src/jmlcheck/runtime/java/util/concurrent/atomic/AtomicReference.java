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

    // The translator notes a weaker mode at its call. It runs as the volatile one does.

    public final V getPlain() {
        return value;
    }

    public final V getOpaque() {
        return value;
    }

    public final V getAcquire() {
        return value;
    }

    public final void lazySet(V update) {
        value = update;
    }

    public final void setPlain(V update) {
        value = update;
    }

    public final void setOpaque(V update) {
        value = update;
    }

    public final void setRelease(V update) {
        value = update;
    }

    public final V compareAndExchangeAcquire(V expected, V update) {
        return compareAndExchange(expected, update);
    }

    public final V compareAndExchangeRelease(V expected, V update) {
        return compareAndExchange(expected, update);
    }

    public final boolean weakCompareAndSet(V expected, V update) {
        return weakCompareAndSetVolatile(expected, update);
    }

    public final boolean weakCompareAndSetPlain(V expected, V update) {
        return weakCompareAndSetVolatile(expected, update);
    }

    public final boolean weakCompareAndSetAcquire(V expected, V update) {
        return weakCompareAndSetVolatile(expected, update);
    }

    public final boolean weakCompareAndSetRelease(V expected, V update) {
        return weakCompareAndSetVolatile(expected, update);
    }

    @Override
    public String toString() {
        return String.valueOf(value);
    }
}
