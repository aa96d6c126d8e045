package org.mockito.stubbing;

import org.mockito.invocation.Invocation_Patch;

public interface Stubbing_Patch {
    Invocation_Patch getInvocation();
}
