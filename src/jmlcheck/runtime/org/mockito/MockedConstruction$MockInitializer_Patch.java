package org.mockito;

public interface MockedConstruction$MockInitializer_Patch {}
