package org.mockito.internal.invocation.realmethod;

/** Of Mockito 1. */
public interface RealMethod_Patch {}
