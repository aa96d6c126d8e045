package org.mockito.internal.progress;

import org.mockito.internal.model.CallOrder;

class SequenceNumber_Patch {
    static {}

    public static int next() {
        return CallOrder.next();
    }
}
