package org.mockito.internal.model;

import jmlcheck.vm.Members;
import org.mockito.exceptions.base.MockitoException_Patch;
import org.mockito.internal.creation.DelegatingMethod_Patch;
import org.mockito.internal.creation.bytebuddy.InterceptedInvocation_Patch;
import org.mockito.internal.creation.instance.DefaultInstantiatorProvider_Patch;
import org.mockito.internal.invocation.DefaultInvocationFactory_Patch;
import org.mockito.internal.invocation.MockitoMethod_Patch;
import org.mockito.internal.invocation.RealMethod_Patch;
import org.mockito.invocation.Invocation_Patch;
import org.mockito.invocation.MockHandler_Patch;
import org.mockito.mock.MockCreationSettings_Patch;

/** For Mockito 2 and later. */
public final class CurrentInterceptor extends Interceptor {
    public CurrentInterceptor(MockCreationSettings_Patch settings, MockHandler_Patch handler, boolean isInline) {
        super(settings, handler, isInline);
    }

    /** Whether it is one of the first releases of Mockito 2, whose invocations are of another class. */
    public static boolean isEarlyRelease() {
        return Members.forName("org.mockito.internal.invocation.InterceptedInvocation") == null;
    }

    @Override
    Invocation_Patch invocation(Object mock, int method, Object[] arguments) {
        if (isEarlyRelease()) {
            return earlyInvocation(mock, method, arguments);
        }
        RealMethod_Patch real = new RealCall.Current(mock, method, arguments);
        return DefaultInvocationFactory_Patch.createInvocation(
                mock, Members.sharedMethod(method), arguments, real, settings);
    }

    private static Invocation_Patch earlyInvocation(Object mock, int method, Object[] arguments) {
        MockitoMethod_Patch called = new DelegatingMethod_Patch(Members.sharedMethod(method));
        if (Members.forName("org.mockito.internal.invocation.RealMethod") == null) {
            RealCall.Early real = new RealCall.Early(mock, method, arguments);
            return new InterceptedInvocation_Patch(mock, called, arguments, real, CallPlace.here(), CallOrder.next());
        }
        RealCall.Current real = new RealCall.Current(mock, method, arguments);
        return new InterceptedInvocation_Patch(mock, called, arguments, real, CallPlace.here(), CallOrder.next());
    }

    @Override
    Object instantiate(Class<?> mockClass) {
        return settings.isUsingConstructor() ? construct(mockClass) : super.instantiate(mockClass);
    }

    private Object construct(Class<?> mockClass) {
        try {
            return new DefaultInstantiatorProvider_Patch().getInstantiator(settings).newInstance(mockClass);
        } catch (RuntimeException failure) {
            String name = settings.getTypeToMock().getSimpleName();
            throw new MockitoException_Patch("Unable to create mock instance of type '" + name + "'", failure);
        }
    }
}
