package org.mockito.internal.stubbing;

import org.mockito.internal.invocation.InterceptedInvocation_Patch;
import org.mockito.internal.model.CurrentInterceptor;
import org.mockito.stubbing.Stubbing_Patch;

/** Strict stubs sort the stubbings after every test. That seldom needs the order of all calls. */
class StubbingComparator_Patch {
    private native int real$compare(Stubbing_Patch one, Stubbing_Patch other);

    public int compare(Stubbing_Patch one, Stubbing_Patch other) {
        if (!CurrentInterceptor.isEarlyRelease()
                && one.getInvocation() instanceof InterceptedInvocation_Patch first
                && other.getInvocation() instanceof InterceptedInvocation_Patch second
                && (first == second || first.sequenceNumber != second.sequenceNumber)) {
            return Integer.compare(first.sequenceNumber, second.sequenceNumber);
        }
        return real$compare(one, other);
    }
}
