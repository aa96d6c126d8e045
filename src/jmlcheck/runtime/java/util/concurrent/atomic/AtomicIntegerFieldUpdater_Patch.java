package java.util.concurrent.atomic;

import jmlcheck.vm.Refusal;
import jmlcheck.vm.WithCaller;

final class AtomicIntegerFieldUpdater_Patch {
    @WithCaller
    public static <T> AtomicIntegerFieldUpdater<T> newUpdater(
            Class<T> holder, String name) {
        throw Refusal.of("making a field updater with no calling class");
    }

    static <T> AtomicIntegerFieldUpdater<T> newUpdater(
            Class<T> holder, String name, Class<?> caller) {
        return new IntegerUpdater<>(new UpdatedField(holder, name, int.class, true, caller));
    }
}
