package org.mockito.invocation;

public interface Location_Patch {}
