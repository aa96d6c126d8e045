package org.mockito.internal.model;

import org.mockito.internal.creation.bytebuddy.InterceptedInvocation$SuperMethod_Patch;
import org.mockito.internal.invocation.RealMethod_Patch;

/** What {@code callRealMethod} does. A subclass adds the interface that its release asks for. */
abstract class RealCall {
    private final Object mock;
    private final int method;
    private final Object[] arguments;

    RealCall(Object mock, int method, Object[] arguments) {
        this.mock = mock;
        this.method = method;
        this.arguments = arguments;
    }

    public boolean isInvokable() {
        return RealMethods.hasCode(method);
    }

    public Object invoke() throws Throwable {
        return RealMethods.call(mock, method, arguments);
    }

    static final class Current extends RealCall implements RealMethod_Patch {
        Current(Object mock, int method, Object[] arguments) {
            super(mock, method, arguments);
        }
    }

    /** For Mockito 2.9 and before. */
    static final class Early extends RealCall implements InterceptedInvocation$SuperMethod_Patch {
        Early(Object mock, int method, Object[] arguments) {
            super(mock, method, arguments);
        }
    }

    /** For Mockito 1. */
    static final class Legacy extends RealCall
            implements org.mockito.internal.invocation.realmethod.RealMethod_Patch {
        Legacy(Object mock, int method, Object[] arguments) {
            super(mock, method, arguments);
        }

        public Object invoke(Object sameMock, Object[] sameArguments) throws Throwable {
            if (!isInvokable()) {
                throw new AbstractMethodError();
            }
            return invoke();
        }
    }
}
