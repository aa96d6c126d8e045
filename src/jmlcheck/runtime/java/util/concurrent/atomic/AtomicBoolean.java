package java.util.concurrent.atomic;

import java.io.Serializable;
import jmlcheck.vm.Atomic;
import jmlcheck.vm.Vm;

/** Each operation is one action, and one that fails writes nothing. */
public class AtomicBoolean implements Serializable {
    @Atomic private volatile boolean value;

    public AtomicBoolean() {}

    public AtomicBoolean(boolean initial) {
        value = initial;
    }

    public final boolean get() {
        return value;
    }

    public final void set(boolean update) {
        value = update;
    }

    public final boolean getAndSet(boolean update) {
        Vm.beginAtomic();
        boolean old = value;
        value = update;
        Vm.endAtomic();
        return old;
    }

    public final boolean compareAndSet(boolean expected, boolean update) {
        Vm.beginAtomic();
        boolean matches = value == expected;
        if (matches) {
            value = update;
        }
        Vm.endAtomic();
        return matches;
    }

    public final boolean compareAndExchange(boolean expected, boolean update) {
        Vm.beginAtomic();
        boolean old = value;
        if (old == expected) {
            value = update;
        }
        Vm.endAtomic();
        return old;
    }

    public final boolean weakCompareAndSetVolatile(boolean expected, boolean update) {
        Vm.beginAtomic();
        boolean succeeds = value == expected && Vm.choose(0, 1) == 0;
        if (succeeds) {
            value = update;
        }
        Vm.endAtomic();
        return succeeds;
    }

    // The translator notes a weaker mode at its call. It runs as the volatile one does.

    public final boolean getPlain() {
        return value;
    }

    public final boolean getOpaque() {
        return value;
    }

    public final boolean getAcquire() {
        return value;
    }

    public final void lazySet(boolean update) {
        value = update;
    }

    public final void setPlain(boolean update) {
        value = update;
    }

    public final void setOpaque(boolean update) {
        value = update;
    }

    public final void setRelease(boolean update) {
        value = update;
    }

    public final boolean compareAndExchangeAcquire(boolean expected, boolean update) {
        return compareAndExchange(expected, update);
    }

    public final boolean compareAndExchangeRelease(boolean expected, boolean update) {
        return compareAndExchange(expected, update);
    }

    public boolean weakCompareAndSet(boolean expected, boolean update) {
        return weakCompareAndSetVolatile(expected, update);
    }

    public boolean weakCompareAndSetPlain(boolean expected, boolean update) {
        return weakCompareAndSetVolatile(expected, update);
    }

    public final boolean weakCompareAndSetAcquire(boolean expected, boolean update) {
        return weakCompareAndSetVolatile(expected, update);
    }

    public final boolean weakCompareAndSetRelease(boolean expected, boolean update) {
        return weakCompareAndSetVolatile(expected, update);
    }

    @Override
    public String toString() {
        return String.valueOf(value);
    }
}
