package org.mockito.internal.model;

import jmlcheck.vm.Members;
import org.mockito.exceptions.base.MockitoException_Patch;
import org.mockito.internal.creation.instance.DefaultInstantiatorProvider_Patch;
import org.mockito.internal.invocation.DefaultInvocationFactory_Patch;
import org.mockito.invocation.Invocation_Patch;
import org.mockito.invocation.MockHandler_Patch;
import org.mockito.mock.MockCreationSettings_Patch;

/** For Mockito 2 and later. */
public final class CurrentInterceptor extends Interceptor {
    public CurrentInterceptor(MockCreationSettings_Patch settings, MockHandler_Patch handler, boolean isInline) {
        super(settings, handler, isInline);
    }

    @Override
    Invocation_Patch invocation(Object mock, int method, Object[] arguments) {
        return DefaultInvocationFactory_Patch.createInvocation(
                mock, Members.sharedMethod(method), arguments, new RealCall(mock, method, arguments), settings);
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
