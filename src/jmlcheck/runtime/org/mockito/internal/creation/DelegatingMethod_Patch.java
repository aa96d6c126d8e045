package org.mockito.internal.creation;

import java.lang.reflect.Method;
import org.mockito.internal.invocation.MockitoMethod_Patch;

public class DelegatingMethod_Patch implements MockitoMethod_Patch {
    public DelegatingMethod_Patch(Method method) {}
}
