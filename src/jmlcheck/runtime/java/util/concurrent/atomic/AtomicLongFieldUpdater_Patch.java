package java.util.concurrent.atomic;

import jmlcheck.vm.Refusal;
import jmlcheck.vm.WithCaller;

final class AtomicLongFieldUpdater_Patch {
    @WithCaller
    public static <T> AtomicLongFieldUpdater<T> newUpdater(
            Class<T> holder, String name) {
        throw Refusal.of("making a field updater with no calling class");
    }

    static <T> AtomicLongFieldUpdater<T> newUpdater(
            Class<T> holder, String name, Class<?> caller) {
        return new LongUpdater<>(new UpdatedField(holder, name, long.class, true, caller));
    }
}
