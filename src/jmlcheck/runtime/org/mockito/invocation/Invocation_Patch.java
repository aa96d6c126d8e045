package org.mockito.invocation;

/** Changes nothing. Like the other empty patches, it lets the models name a type of the jar. */
public interface Invocation_Patch {}
