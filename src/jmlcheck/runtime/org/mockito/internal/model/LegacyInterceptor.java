package org.mockito.internal.model;

import jmlcheck.vm.Members;
import org.mockito.internal.creation.DelegatingMethod_Patch;
import org.mockito.internal.invocation.InvocationImpl_Patch;
import org.mockito.internal.invocation.MockitoMethod_Patch;
import org.mockito.invocation.Invocation_Patch;
import org.mockito.invocation.MockHandler_Patch;
import org.mockito.mock.MockCreationSettings_Patch;

/** For Mockito 1. */
public final class LegacyInterceptor extends Interceptor {
    public LegacyInterceptor(MockCreationSettings_Patch settings, MockHandler_Patch handler) {
        super(settings, handler, false);
    }

    @Override
    Invocation_Patch invocation(Object mock, int method, Object[] arguments) {
        MockitoMethod_Patch called = new DelegatingMethod_Patch(Members.sharedMethod(method));
        RealCall.Legacy real = new RealCall.Legacy(mock, method, arguments);
        return new InvocationImpl_Patch(mock, called, arguments, CallOrder.next(), real);
    }
}
