package org.mockito.internal.invocation;

import jmlcheck.vm.Topics;
import jmlcheck.vm.Vm;
import org.mockito.invocation.Invocation_Patch;

public class InterceptedInvocation_Patch implements Invocation_Patch {
    public int sequenceNumber;

    public int getSequenceNumber() {
        Vm.track(Topics.MOCK_ORDER);
        return sequenceNumber;
    }
}
