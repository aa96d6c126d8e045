package org.mockito.plugins;

public interface MockMaker$TypeMockability_Patch {}
