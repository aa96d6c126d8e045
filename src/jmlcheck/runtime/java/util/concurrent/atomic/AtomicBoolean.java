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

    // Weaker modes run as the volatile ones do, which covers only some of their behaviours.

    public final boolean getPlain() {
        Vm.weakAccess("AtomicBoolean.getPlain");
        return value;
    }

    public final boolean getOpaque() {
        Vm.weakAccess("AtomicBoolean.getOpaque");
        return value;
    }

    public final boolean getAcquire() {
        Vm.weakAccess("AtomicBoolean.getAcquire");
        return value;
    }

    public final void lazySet(boolean update) {
        Vm.weakAccess("AtomicBoolean.lazySet");
        value = update;
    }

    public final void setPlain(boolean update) {
        Vm.weakAccess("AtomicBoolean.setPlain");
        value = update;
    }

    public final void setOpaque(boolean update) {
        Vm.weakAccess("AtomicBoolean.setOpaque");
        value = update;
    }

    public final void setRelease(boolean update) {
        Vm.weakAccess("AtomicBoolean.setRelease");
        value = update;
    }

    public final boolean compareAndExchangeAcquire(boolean expected, boolean update) {
        Vm.weakAccess("AtomicBoolean.compareAndExchangeAcquire");
        return compareAndExchange(expected, update);
    }

    public final boolean compareAndExchangeRelease(boolean expected, boolean update) {
        Vm.weakAccess("AtomicBoolean.compareAndExchangeRelease");
        return compareAndExchange(expected, update);
    }

    public boolean weakCompareAndSet(boolean expected, boolean update) {
        Vm.weakAccess("AtomicBoolean.weakCompareAndSet");
        return weakCompareAndSetVolatile(expected, update);
    }

    public boolean weakCompareAndSetPlain(boolean expected, boolean update) {
        Vm.weakAccess("AtomicBoolean.weakCompareAndSetPlain");
        return weakCompareAndSetVolatile(expected, update);
    }

    public final boolean weakCompareAndSetAcquire(boolean expected, boolean update) {
        Vm.weakAccess("AtomicBoolean.weakCompareAndSetAcquire");
        return weakCompareAndSetVolatile(expected, update);
    }

    public final boolean weakCompareAndSetRelease(boolean expected, boolean update) {
        Vm.weakAccess("AtomicBoolean.weakCompareAndSetRelease");
        return weakCompareAndSetVolatile(expected, update);
    }

    @Override
    public String toString() {
        return String.valueOf(value);
    }
}
