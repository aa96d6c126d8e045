package org.mockito.creation.instance;

public interface Instantiator_Patch {
    Object newInstance(Class<?> type);
}
