package org.mockito.internal.creation.instance;

import jmlcheck.vm.Replaces;
import org.mockito.internal.model.Instances;

/** Makes an object and runs no constructor, as {@code thenThrow} does with a class. */
class ObjenesisInstantiator_Patch {
    @Replaces
    ObjenesisInstantiator_Patch() {}

    public Object newInstance(Class<?> type) {
        return Instances.withoutConstructor(type);
    }
}
