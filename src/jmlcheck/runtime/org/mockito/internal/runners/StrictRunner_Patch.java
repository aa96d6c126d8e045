package org.mockito.internal.runners;

import jmlcheck.vm.Vm;
import org.junit.runner.manipulation.Filter_Patch;

/** Each test is checked by itself, and this runner looks for unused stubbings only if none is left out. */
class StrictRunner_Patch {
    private native void real$filter(Filter_Patch filter);

    public void filter(Filter_Patch filter) {
        Vm.assumption("MockitoJUnitRunner runs one test at a time, so it reports an unused stubbing"
                + " only in a class with one test.");
        real$filter(filter);
    }
}
