package org.mockito.internal.creation.bytebuddy;

public interface InterceptedInvocation$SuperMethod_Patch {}
