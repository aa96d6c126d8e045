package java.util.concurrent.atomic;

import jdk.internal.misc.Slots;

/** Each operation is one action. */
@SuppressWarnings("unchecked")
final class ReferenceUpdater<T, V> extends AtomicReferenceFieldUpdater<T, V> {
    private final UpdatedField field;

    ReferenceUpdater(UpdatedField field) {
        this.field = field;
    }

    @Override
    public V get(T target) {
        return (V) field.reference(Slots.GET, target, null, null);
    }

    @Override
    public void set(T target, V update) {
        field.reference(Slots.SET, target, update, null);
    }

    @Override
    public void lazySet(T target, V update) {
        set(target, update);
    }

    @Override
    public boolean compareAndSet(T target, V expected, V update) {
        return field.reference(Slots.COMPARE_AND_SET, target, expected, update) != null;
    }

    @Override
    public boolean weakCompareAndSet(T target, V expected, V update) {
        return compareAndSet(target, expected, update);
    }

    @Override
    public V getAndSet(T target, V update) {
        return (V) field.reference(Slots.GET_AND_SET, target, update, null);
    }
}
