package org.mockito.internal.invocation.mockref;

import jmlcheck.vm.Replaces;

/** Holds the mock strongly, since a weak reference would bring the collector into the search. */
class MockWeakReference_Patch {
    private final Object mock;

    @Replaces
    public MockWeakReference_Patch(Object mock) {
        this.mock = mock;
    }

    public Object get() {
        return mock;
    }
}
