package org.mockito.internal.model;

import java.lang.reflect.Modifier;
import jmlcheck.vm.Members;

/** A {@link RealCall} in the form that Mockito 1 asks for. */
final class LegacyRealCall implements org.mockito.internal.invocation.realmethod.RealMethod_Patch {
    private final int method;

    LegacyRealCall(int method) {
        this.method = method;
    }

    public Object invoke(Object mock, Object[] arguments) throws Throwable {
        if (Modifier.isAbstract(Members.modifiers(method))) {
            throw new AbstractMethodError(Members.name(method));
        }
        return RealCall.run(mock, method, arguments);
    }
}
