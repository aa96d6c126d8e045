package java.util.concurrent.atomic;

import java.io.Serializable;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;
import jmlcheck.vm.Atomic;
import jmlcheck.vm.Vm;

/** Each operation is one action, and one that fails writes nothing. */
public class AtomicLong extends Number implements Serializable {
    @Atomic private volatile long value;

    public AtomicLong() {}

    public AtomicLong(long initial) {
        value = initial;
    }

    public final long get() {
        return value;
    }

    public final void set(long update) {
        value = update;
    }

    public final long getAndSet(long update) {
        Vm.beginAtomic();
        long old = value;
        value = update;
        Vm.endAtomic();
        return old;
    }

    public final boolean compareAndSet(long expected, long update) {
        Vm.beginAtomic();
        boolean matches = value == expected;
        if (matches) {
            value = update;
        }
        Vm.endAtomic();
        return matches;
    }

    public final long compareAndExchange(long expected, long update) {
        Vm.beginAtomic();
        long old = value;
        if (old == expected) {
            value = update;
        }
        Vm.endAtomic();
        return old;
    }

    public final boolean weakCompareAndSetVolatile(long expected, long update) {
        Vm.beginAtomic();
        boolean succeeds = value == expected && Vm.choose(0, 1) == 0;
        if (succeeds) {
            value = update;
        }
        Vm.endAtomic();
        return succeeds;
    }

    public final long getAndAdd(long delta) {
        Vm.beginAtomic();
        long old = value;
        value = old + delta;
        Vm.endAtomic();
        return old;
    }

    public final long addAndGet(long delta) {
        return getAndAdd(delta) + delta;
    }

    public final long getAndIncrement() {
        return getAndAdd(1);
    }

    public final long getAndDecrement() {
        return getAndAdd(-1);
    }

    public final long incrementAndGet() {
        return getAndAdd(1) + 1;
    }

    public final long decrementAndGet() {
        return getAndAdd(-1) - 1;
    }

    // The function is the user's code, so it runs between a read and a compare-and-set.

    public final long getAndUpdate(LongUnaryOperator function) {
        while (true) {
            long old = value;
            long update = function.applyAsLong(old);
            if (compareAndSet(old, update)) {
                return old;
            }
        }
    }

    public final long updateAndGet(LongUnaryOperator function) {
        while (true) {
            long old = value;
            long update = function.applyAsLong(old);
            if (compareAndSet(old, update)) {
                return update;
            }
        }
    }

    public final long getAndAccumulate(long operand, LongBinaryOperator function) {
        while (true) {
            long old = value;
            long update = function.applyAsLong(old, operand);
            if (compareAndSet(old, update)) {
                return old;
            }
        }
    }

    public final long accumulateAndGet(long operand, LongBinaryOperator function) {
        while (true) {
            long old = value;
            long update = function.applyAsLong(old, operand);
            if (compareAndSet(old, update)) {
                return update;
            }
        }
    }

    // The translator notes a weaker mode at its call. It runs as the volatile one does.

    public final long getPlain() {
        return value;
    }

    public final long getOpaque() {
        return value;
    }

    public final long getAcquire() {
        return value;
    }

    public final void lazySet(long update) {
        value = update;
    }

    public final void setPlain(long update) {
        value = update;
    }

    public final void setOpaque(long update) {
        value = update;
    }

    public final void setRelease(long update) {
        value = update;
    }

    public final long compareAndExchangeAcquire(long expected, long update) {
        return compareAndExchange(expected, update);
    }

    public final long compareAndExchangeRelease(long expected, long update) {
        return compareAndExchange(expected, update);
    }

    public final boolean weakCompareAndSet(long expected, long update) {
        return weakCompareAndSetVolatile(expected, update);
    }

    public final boolean weakCompareAndSetPlain(long expected, long update) {
        return weakCompareAndSetVolatile(expected, update);
    }

    public final boolean weakCompareAndSetAcquire(long expected, long update) {
        return weakCompareAndSetVolatile(expected, update);
    }

    public final boolean weakCompareAndSetRelease(long expected, long update) {
        return weakCompareAndSetVolatile(expected, update);
    }

    @Override
    public int intValue() {
        return (int) value;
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
