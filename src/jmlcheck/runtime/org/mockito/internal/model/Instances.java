package org.mockito.internal.model;

import java.lang.reflect.Modifier;
import jmlcheck.vm.Members;
import jmlcheck.vm.Vm;

/** Stands in for Objenesis. */
public final class Instances {
    private Instances() {}

    public static Object withoutConstructor(Class<?> type) {
        if (Modifier.isAbstract(type.getModifiers())) {
            throw new InstantiationError(type.getName());
        }
        Object made = Members.allocator(type).access(null);
        if (made instanceof Throwable) {
            // Its constructor would have noted the line at which to report it.
            Vm.setBits(made, Members.slot(Throwable.class, "line"), Vm.here());
        }
        return made;
    }
}
