package java.util.concurrent.atomic;

import jmlcheck.vm.Refusal;
import jmlcheck.vm.WithCaller;

final class AtomicReferenceFieldUpdater_Patch {
    @WithCaller
    public static <T, V> AtomicReferenceFieldUpdater<T, V> newUpdater(
            Class<T> holder, Class<V> type, String name) {
        throw Refusal.of("making a field updater with no calling class");
    }

    static <T, V> AtomicReferenceFieldUpdater<T, V> newUpdater(
            Class<T> holder, Class<V> type, String name, Class<?> caller) {
        return new ReferenceUpdater<>(new UpdatedField(holder, name, type, false, caller));
    }
}
