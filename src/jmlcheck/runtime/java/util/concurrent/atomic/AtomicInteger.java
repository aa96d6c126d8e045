package java.util.concurrent.atomic;

import java.io.Serializable;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;
import jmlcheck.vm.Atomic;
import jmlcheck.vm.Vm;

/** Each operation is one action, and one that fails writes nothing. */
public class AtomicInteger extends Number implements Serializable {
    @Atomic private volatile int value;

    public AtomicInteger() {}

    public AtomicInteger(int initial) {
        value = initial;
    }

    public final int get() {
        return value;
    }

    public final void set(int update) {
        value = update;
    }

    public final int getAndSet(int update) {
        Vm.beginAtomic();
        int old = value;
        value = update;
        Vm.endAtomic();
        return old;
    }

    public final boolean compareAndSet(int expected, int update) {
        Vm.beginAtomic();
        boolean matches = value == expected;
        if (matches) {
            value = update;
        }
        Vm.endAtomic();
        return matches;
    }

    public final int compareAndExchange(int expected, int update) {
        Vm.beginAtomic();
        int old = value;
        if (old == expected) {
            value = update;
        }
        Vm.endAtomic();
        return old;
    }

    public final boolean weakCompareAndSetVolatile(int expected, int update) {
        Vm.beginAtomic();
        boolean succeeds = value == expected && Vm.choose(0, 1) == 0;
        if (succeeds) {
            value = update;
        }
        Vm.endAtomic();
        return succeeds;
    }

    public final int getAndAdd(int delta) {
        Vm.beginAtomic();
        int old = value;
        value = old + delta;
        Vm.endAtomic();
        return old;
    }

    public final int addAndGet(int delta) {
        return getAndAdd(delta) + delta;
    }

    public final int getAndIncrement() {
        return getAndAdd(1);
    }

    public final int getAndDecrement() {
        return getAndAdd(-1);
    }

    public final int incrementAndGet() {
        return getAndAdd(1) + 1;
    }

    public final int decrementAndGet() {
        return getAndAdd(-1) - 1;
    }

    // The function is the user's code, so it runs between a read and a compare-and-set.

    public final int getAndUpdate(IntUnaryOperator function) {
        while (true) {
            int old = value;
            int update = function.applyAsInt(old);
            if (compareAndSet(old, update)) {
                return old;
            }
        }
    }

    public final int updateAndGet(IntUnaryOperator function) {
        while (true) {
            int old = value;
            int update = function.applyAsInt(old);
            if (compareAndSet(old, update)) {
                return update;
            }
        }
    }

    public final int getAndAccumulate(int operand, IntBinaryOperator function) {
        while (true) {
            int old = value;
            int update = function.applyAsInt(old, operand);
            if (compareAndSet(old, update)) {
                return old;
            }
        }
    }

    public final int accumulateAndGet(int operand, IntBinaryOperator function) {
        while (true) {
            int old = value;
            int update = function.applyAsInt(old, operand);
            if (compareAndSet(old, update)) {
                return update;
            }
        }
    }

    // The translator notes a weaker mode at its call. It runs as the volatile one does.

    public final int getPlain() {
        return value;
    }

    public final int getOpaque() {
        return value;
    }

    public final int getAcquire() {
        return value;
    }

    public final void lazySet(int update) {
        value = update;
    }

    public final void setPlain(int update) {
        value = update;
    }

    public final void setOpaque(int update) {
        value = update;
    }

    public final void setRelease(int update) {
        value = update;
    }

    public final int compareAndExchangeAcquire(int expected, int update) {
        return compareAndExchange(expected, update);
    }

    public final int compareAndExchangeRelease(int expected, int update) {
        return compareAndExchange(expected, update);
    }

    public final boolean weakCompareAndSet(int expected, int update) {
        return weakCompareAndSetVolatile(expected, update);
    }

    public final boolean weakCompareAndSetPlain(int expected, int update) {
        return weakCompareAndSetVolatile(expected, update);
    }

    public final boolean weakCompareAndSetAcquire(int expected, int update) {
        return weakCompareAndSetVolatile(expected, update);
    }

    public final boolean weakCompareAndSetRelease(int expected, int update) {
        return weakCompareAndSetVolatile(expected, update);
    }

    @Override
    public int intValue() {
        return value;
    }

    @Override
    public long longValue() {
        return value;
    }

    @Override
    public float floatValue() {
        return value;
    }

    @Override
    public double doubleValue() {
        return value;
    }

    @Override
    public String toString() {
        return String.valueOf(value);
    }
}
