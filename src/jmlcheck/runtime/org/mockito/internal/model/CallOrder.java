package org.mockito.internal.model;

import jmlcheck.vm.Topics;
import jmlcheck.vm.Vm;

/**
 * Numbers the calls on all mocks. Until the program asks for their order, the number goes up only
 * after a stubbing, so that calls on different mocks give the same state in either order.
 */
public final class CallOrder {
    private static int latest;

    private CallOrder() {}

    public static int next() {
        return Vm.tracked(Topics.MOCK_ORDER) ? ++latest : latest;
    }

    public static void afterStubbing() {
        if (!Vm.tracked(Topics.MOCK_ORDER)) {
            latest++;
        }
    }
}
