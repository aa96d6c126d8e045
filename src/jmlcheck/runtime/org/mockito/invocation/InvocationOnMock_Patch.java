package org.mockito.invocation;

public interface InvocationOnMock_Patch {}
