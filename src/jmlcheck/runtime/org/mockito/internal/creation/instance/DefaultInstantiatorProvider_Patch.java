package org.mockito.internal.creation.instance;

import org.mockito.creation.instance.Instantiator_Patch;
import org.mockito.mock.MockCreationSettings_Patch;

public class DefaultInstantiatorProvider_Patch {
    public native Instantiator_Patch getInstantiator(MockCreationSettings_Patch settings);
}
