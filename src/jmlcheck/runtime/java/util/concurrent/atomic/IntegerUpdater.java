package java.util.concurrent.atomic;

import jdk.internal.misc.Slots;

/** Each operation is one action. */
final class IntegerUpdater<T> extends AtomicIntegerFieldUpdater<T> {
    private final UpdatedField field;

    IntegerUpdater(UpdatedField field) {
        this.field = field;
    }

    @Override
    public int get(T target) {
        return (int) field.bits(Slots.GET, target, 0, 0);
    }

    @Override
    public void set(T target, int update) {
        field.bits(Slots.SET, target, update, 0);
    }

    @Override
    public void lazySet(T target, int update) {
        set(target, update);
    }

    @Override
    public boolean compareAndSet(T target, int expected, int update) {
        return field.bits(Slots.COMPARE_AND_SET, target, expected, update) != 0;
    }

    @Override
    public boolean weakCompareAndSet(T target, int expected, int update) {
        return compareAndSet(target, expected, update);
    }

    @Override
    public int getAndSet(T target, int update) {
        return (int) field.bits(Slots.GET_AND_SET, target, update, 0);
    }

    @Override
    public int getAndAdd(T target, int delta) {
        return (int) field.bits(Slots.GET_AND_ADD, target, delta, 0);
    }

    @Override
    public int addAndGet(T target, int delta) {
        return getAndAdd(target, delta) + delta;
    }

    @Override
    public int getAndIncrement(T target) {
        return getAndAdd(target, 1);
    }

    @Override
    public int getAndDecrement(T target) {
        return getAndAdd(target, -1);
    }

    @Override
    public int incrementAndGet(T target) {
        return addAndGet(target, 1);
    }

    @Override
    public int decrementAndGet(T target) {
        return addAndGet(target, -1);
    }
}
