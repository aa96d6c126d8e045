package org.mockito.internal.model;

import java.lang.reflect.Array;
import jmlcheck.vm.Members;
import jmlcheck.vm.Mocks;
import jmlcheck.vm.Vm;
import org.mockito.invocation.Invocation_Patch;
import org.mockito.invocation.MockHandler_Patch;
import org.mockito.mock.MockCreationSettings_Patch;

/** Hands the calls on one mock to Mockito's own handler, which stubs, records and verifies. */
public abstract class Interceptor {
    final MockCreationSettings_Patch settings;
    private final boolean isInline;
    private MockHandler_Patch handler;

    Interceptor(MockCreationSettings_Patch settings, MockHandler_Patch handler, boolean isInline) {
        this.settings = settings;
        this.handler = handler;
        this.isInline = isInline;
    }

    abstract Invocation_Patch invocation(Object mock, int method, Object[] arguments);

    Object instantiate(Class<?> mockClass) {
        return Mocks.allocator(mockClass).access(null);
    }

    public final Object newMock() {
        String types = settings.getTypeToMock().descriptorString();
        for (Class<?> extra : settings.getExtraInterfaces()) {
            types = types.concat(extra.descriptorString());
        }
        Class<?> mockClass = Mocks.mockClass(types, isInline);
        Object mock = instantiate(mockClass);
        Vm.setReference(mock, Mocks.interceptorSlot(mockClass), this);
        return mock;
    }

    /** Null unless a mock maker of that kind made it. */
    public static MockHandler_Patch handlerOf(Object mock, boolean isInline) {
        Interceptor found = of(mock);
        return found != null && found.isInline == isInline ? found.handler : null;
    }

    public static void reset(Object mock, MockHandler_Patch handler) {
        of(mock).handler = handler;
    }

    private static Interceptor of(Object mock) {
        int slot = mock == null ? -1 : Mocks.interceptorSlot(Vm.classOf(mock));
        return slot < 0 ? null : (Interceptor) Vm.getReference(mock, slot);
    }

    /** A mock's methods call this. It has no interceptor while its constructor runs. */
    private static Object intercept(Interceptor interceptor, Object mock, int method, Object[] arguments)
            throws Throwable {
        if (interceptor == null) {
            return RealMethods.hasCode(method) ? RealMethods.call(mock, method, arguments) : zero(Members.type(method));
        }
        MockHandler_Patch handler = interceptor.handler;
        Vm.narrate(Mocks.describeCall(method));
        NextCall.announce(method);
        return handler.handle(interceptor.invocation(mock, method, arguments));
    }

    private static Object zero(Class<?> result) {
        return result == void.class ? null : Array.get(Array.newInstance(result, 1), 0);
    }

    /** A mock's {@code equals}. */
    private static boolean isSame(Object mock, Object other) {
        return mock == other;
    }
}
