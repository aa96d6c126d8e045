package org.mockito.plugins;

public interface MockMaker$ConstructionMockControl_Patch {}
