package org.mockito.mock;

import java.util.Set;

public interface MockCreationSettings_Patch {
    Class<?> getTypeToMock();

    Set<Class<?>> getExtraInterfaces();

    boolean isUsingConstructor();
}
