package org.mockito.internal.stubbing.answers;

import org.mockito.internal.model.Instances;
import org.mockito.invocation.InvocationOnMock_Patch;

/** Mockito 1 calls Objenesis by itself. */
class ThrowsExceptionClass_Patch {
    private Class<?> throwableClass;

    public Object answer(InvocationOnMock_Patch invocation) throws Throwable {
        throw (Throwable) Instances.withoutConstructor(throwableClass);
    }
}
