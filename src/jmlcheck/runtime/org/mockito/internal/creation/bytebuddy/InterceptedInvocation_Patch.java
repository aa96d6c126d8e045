package org.mockito.internal.creation.bytebuddy;

import jmlcheck.vm.Topics;
import jmlcheck.vm.Vm;
import org.mockito.internal.invocation.MockitoMethod_Patch;
import org.mockito.internal.invocation.RealMethod_Patch;
import org.mockito.invocation.Invocation_Patch;
import org.mockito.invocation.Location_Patch;

/** The early releases of Mockito 2 have it in this package. */
public class InterceptedInvocation_Patch implements Invocation_Patch {
    private int sequenceNumber;

    public InterceptedInvocation_Patch(
            Object mock, MockitoMethod_Patch method, Object[] arguments, RealMethod_Patch real,
            Location_Patch location, int sequenceNumber) {}

    public InterceptedInvocation_Patch(
            Object mock, MockitoMethod_Patch method, Object[] arguments,
            InterceptedInvocation$SuperMethod_Patch real, Location_Patch location, int sequenceNumber) {}

    public int getSequenceNumber() {
        Vm.track(Topics.MOCK_ORDER);
        return sequenceNumber;
    }
}
