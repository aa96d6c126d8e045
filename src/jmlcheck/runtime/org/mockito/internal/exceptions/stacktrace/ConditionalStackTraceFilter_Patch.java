package org.mockito.internal.exceptions.stacktrace;

import jmlcheck.vm.Topics;
import jmlcheck.vm.Vm;

/** Tidying a stack trace is no reason to keep the frames of all exceptions. */
class ConditionalStackTraceFilter_Patch {
    private native void real$filter(Throwable thrown);

    public void filter(Throwable thrown) {
        if (Vm.tracked(Topics.STACK_TRACES)) {
            real$filter(thrown);
        }
    }
}
