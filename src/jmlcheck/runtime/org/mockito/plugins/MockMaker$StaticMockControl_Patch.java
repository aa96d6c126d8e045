package org.mockito.plugins;

public interface MockMaker$StaticMockControl_Patch {}
