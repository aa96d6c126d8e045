package org.mockito.internal.invocation;

import java.lang.reflect.Method;
import org.mockito.mock.MockCreationSettings_Patch;

public class DefaultInvocationFactory_Patch {
    public static native InterceptedInvocation_Patch createInvocation(
            Object mock, Method method, Object[] arguments, RealMethod_Patch real,
            MockCreationSettings_Patch settings);
}
