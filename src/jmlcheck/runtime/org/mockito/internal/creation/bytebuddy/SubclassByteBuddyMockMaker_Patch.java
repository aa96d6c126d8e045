package org.mockito.internal.creation.bytebuddy;

import jmlcheck.vm.Replaces;
import org.mockito.internal.model.CurrentInterceptor;
import org.mockito.internal.model.Interceptor;
import org.mockito.invocation.MockHandler_Patch;
import org.mockito.mock.MockCreationSettings_Patch;

/** The default mock maker of Mockito 2, 3 and 4. */
class SubclassByteBuddyMockMaker_Patch {
    @Replaces
    public SubclassByteBuddyMockMaker_Patch() {}

    public Object createMock(MockCreationSettings_Patch settings, MockHandler_Patch handler) {
        return new CurrentInterceptor(settings, handler, false).newMock();
    }

    public MockHandler_Patch getHandler(Object mock) {
        return Interceptor.handlerOf(mock, false);
    }

    public void resetMock(Object mock, MockHandler_Patch handler, MockCreationSettings_Patch settings) {
        Interceptor.reset(mock, handler);
    }

    public void clearAllCaches() {}
}
