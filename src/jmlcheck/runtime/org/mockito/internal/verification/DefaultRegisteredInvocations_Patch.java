package org.mockito.internal.verification;

import java.util.List;
import jmlcheck.vm.Topics;
import jmlcheck.vm.Vm;
import org.mockito.invocation.Invocation_Patch;

/** Records no calls until the program looks at them, so a loop that polls a stub has few states. */
class DefaultRegisteredInvocations_Patch {
    /** Whether the list is known not to be empty, though nothing was put into it. */
    private boolean hasUnrecorded;

    private native void real$add(Invocation_Patch invocation);

    public void add(Invocation_Patch invocation) {
        if (Vm.tracked(Topics.MOCK_CALLS)) {
            real$add(invocation);
        } else {
            hasUnrecorded = true;
        }
    }

    private native void real$removeLast();

    public void removeLast() {
        hasUnrecorded = false;
        real$removeLast();
    }

    private native void real$clear();

    public void clear() {
        hasUnrecorded = false;
        real$clear();
    }

    private native boolean real$isEmpty();

    public boolean isEmpty() {
        if (hasUnrecorded) {
            return false;
        }
        Vm.track(Topics.MOCK_CALLS);
        return real$isEmpty();
    }

    private native List<?> real$getAll();

    public List<?> getAll() {
        Vm.track(Topics.MOCK_CALLS);
        return real$getAll();
    }
}
