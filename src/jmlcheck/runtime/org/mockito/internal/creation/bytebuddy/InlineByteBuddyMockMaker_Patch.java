package org.mockito.internal.creation.bytebuddy;

import java.util.Optional;
import java.util.function.Function;
import jmlcheck.vm.Refusal;
import jmlcheck.vm.Replaces;
import jmlcheck.vm.Vm;
import org.mockito.MockedConstruction$MockInitializer_Patch;
import org.mockito.internal.model.CurrentInterceptor;
import org.mockito.internal.model.InlineMockability;
import org.mockito.internal.model.Interceptor;
import org.mockito.invocation.MockHandler_Patch;
import org.mockito.mock.MockCreationSettings_Patch;
import org.mockito.plugins.MockMaker$ConstructionMockControl_Patch;
import org.mockito.plugins.MockMaker$StaticMockControl_Patch;
import org.mockito.plugins.MockMaker$TypeMockability_Patch;

/** The default mock maker of Mockito 5, and that of mockito-inline. */
class InlineByteBuddyMockMaker_Patch {
    static {}

    @Replaces
    public InlineByteBuddyMockMaker_Patch() {}

    public Object createMock(MockCreationSettings_Patch settings, MockHandler_Patch handler) {
        return new CurrentInterceptor(settings, handler, true).newMock();
    }

    /** The caller then makes a mock, and copies the fields. */
    public Optional<?> createSpy(
            MockCreationSettings_Patch settings, MockHandler_Patch handler, Object original) {
        return Optional.empty();
    }

    public MockHandler_Patch getHandler(Object mock) {
        return Interceptor.handlerOf(mock, true);
    }

    public void resetMock(Object mock, MockHandler_Patch handler, MockCreationSettings_Patch settings) {
        Interceptor.reset(mock, handler);
    }

    public MockMaker$TypeMockability_Patch isTypeMockable(Class<?> type) {
        return new InlineMockability(type);
    }

    public MockMaker$StaticMockControl_Patch createStaticMock(
            Class<?> type, MockCreationSettings_Patch settings, MockHandler_Patch handler) {
        throw Refusal.of("mocking static methods");
    }

    public MockMaker$ConstructionMockControl_Patch createConstructionMock(
            Class<?> type, Function<?, ?> settings, Function<?, ?> handlers,
            MockedConstruction$MockInitializer_Patch initializer) {
        throw Refusal.of("mocking constructors");
    }

    public void clearMock(Object mock) {
        clearAllMocks();
    }

    public void clearAllMocks() {
        Vm.assumption("No mock is used after Mockito's inline mocks have been cleared.");
    }

    public void clearAllCaches() {
        clearAllMocks();
    }
}
