package org.mockito.internal.creation.cglib;

import jmlcheck.vm.Refusal;
import org.mockito.internal.model.Interceptor;
import org.mockito.internal.model.LegacyInterceptor;
import org.mockito.invocation.MockHandler_Patch;
import org.mockito.mock.MockCreationSettings_Patch;

/** The mock maker of Mockito 1.10. */
class CglibMockMaker_Patch {
    public Object createMock(MockCreationSettings_Patch settings, MockHandler_Patch handler) {
        if (settings.isUsingConstructor()) {
            throw Refusal.of("in Mockito 1, a mock that runs a constructor");
        }
        return new LegacyInterceptor(settings, handler).newMock();
    }

    public MockHandler_Patch getHandler(Object mock) {
        return Interceptor.handlerOf(mock, false);
    }

    public void resetMock(Object mock, MockHandler_Patch handler, MockCreationSettings_Patch settings) {
        Interceptor.reset(mock, handler);
    }
}
