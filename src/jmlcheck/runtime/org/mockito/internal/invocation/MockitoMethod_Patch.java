package org.mockito.internal.invocation;

public interface MockitoMethod_Patch {}
