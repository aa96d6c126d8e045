package org.mockito.internal.invocation;

public interface RealMethod_Patch {}
