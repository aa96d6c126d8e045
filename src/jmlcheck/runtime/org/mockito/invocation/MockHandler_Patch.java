package org.mockito.invocation;

public interface MockHandler_Patch {
    Object handle(Invocation_Patch invocation) throws Throwable;
}
