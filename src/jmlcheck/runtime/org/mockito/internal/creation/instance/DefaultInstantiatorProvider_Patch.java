package org.mockito.internal.creation.instance;

import org.mockito.creation.instance.Instantiator_Patch;
import org.mockito.mock.MockCreationSettings_Patch;

/** Is asked only for mocks that run a constructor, so it needs no Objenesis. */
public class DefaultInstantiatorProvider_Patch {
    static {}

    public native Instantiator_Patch getInstantiator(MockCreationSettings_Patch settings);
}
