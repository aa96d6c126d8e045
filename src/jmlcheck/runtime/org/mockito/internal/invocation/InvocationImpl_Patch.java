package org.mockito.internal.invocation;

import jmlcheck.vm.Topics;
import jmlcheck.vm.Vm;
import org.mockito.invocation.Invocation_Patch;

/** Of Mockito 1. */
public class InvocationImpl_Patch implements Invocation_Patch {
    private int sequenceNumber;

    public InvocationImpl_Patch(
            Object mock, MockitoMethod_Patch method, Object[] arguments, int sequenceNumber,
            org.mockito.internal.invocation.realmethod.RealMethod_Patch real) {}

    public int getSequenceNumber() {
        Vm.track(Topics.MOCK_ORDER);
        return sequenceNumber;
    }
}
