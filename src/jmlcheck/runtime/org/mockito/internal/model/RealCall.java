package org.mockito.internal.model;

import java.lang.reflect.Modifier;
import jmlcheck.vm.Members;
import jmlcheck.vm.Vm;
import org.mockito.internal.invocation.RealMethod_Patch;

/** The call of the method that a mock overrides. */
final class RealCall implements RealMethod_Patch {
    private final Object mock;
    private final int method;
    private final Object[] arguments;

    RealCall(Object mock, int method, Object[] arguments) {
        this.mock = mock;
        this.method = method;
        this.arguments = arguments;
    }

    public boolean isInvokable() {
        return !Modifier.isAbstract(Members.modifiers(method));
    }

    public Object invoke() throws Throwable {
        return run(mock, method, arguments);
    }

    /** From here on it is ordinary code, even if it is the JDK's. */
    static Object run(Object mock, int method, Object[] arguments) throws Throwable {
        return Members.invoker(method, Vm.classOf(mock), false).call(mock, arguments);
    }
}
