package org.mockito.internal.progress;

import org.mockito.internal.model.CallOrder;

class MockingProgressImpl_Patch {
    private native void real$stubbingCompleted();

    public void stubbingCompleted() {
        real$stubbingCompleted();
        CallOrder.afterStubbing();
    }
}
