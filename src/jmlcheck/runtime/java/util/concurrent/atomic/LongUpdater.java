package java.util.concurrent.atomic;

import jdk.internal.misc.Slots;

/** Each operation is one action. */
final class LongUpdater<T> extends AtomicLongFieldUpdater<T> {
    private final UpdatedField field;

    LongUpdater(UpdatedField field) {
        this.field = field;
    }

    @Override
    public long get(T target) {
        return field.bits(Slots.GET, target, 0, 0);
    }

    @Override
    public void set(T target, long update) {
        field.bits(Slots.SET, target, update, 0);
    }

    @Override
    public void lazySet(T target, long update) {
        set(target, update);
    }

    @Override
    public boolean compareAndSet(T target, long expected, long update) {
        return field.bits(Slots.COMPARE_AND_SET, target, expected, update) != 0;
    }

    @Override
    public boolean weakCompareAndSet(T target, long expected, long update) {
        return compareAndSet(target, expected, update);
    }

    @Override
    public long getAndSet(T target, long update) {
        return field.bits(Slots.GET_AND_SET, target, update, 0);
    }

    @Override
    public long getAndAdd(T target, long delta) {
        return field.bits(Slots.GET_AND_ADD, target, delta, 0);
    }

    @Override
    public long addAndGet(T target, long delta) {
        return getAndAdd(target, delta) + delta;
    }

    @Override
    public long getAndIncrement(T target) {
        return getAndAdd(target, 1);
    }

    @Override
    public long getAndDecrement(T target) {
        return getAndAdd(target, -1);
    }

    @Override
    public long incrementAndGet(T target) {
        return addAndGet(target, 1);
    }

    @Override
    public long decrementAndGet(T target) {
        return addAndGet(target, -1);
    }
}
