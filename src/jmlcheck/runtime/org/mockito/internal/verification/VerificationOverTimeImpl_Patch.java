package org.mockito.internal.verification;

import org.mockito.internal.model.NextCall;
import org.mockito.internal.model.Waiting;
import org.mockito.internal.util.Timer_Patch;
import org.mockito.internal.verification.api.VerificationData_Patch;
import org.mockito.verification.VerificationMode_Patch;

/** The modes {@code timeout} and {@code after}. */
class VerificationOverTimeImpl_Patch {
    private VerificationMode_Patch delegate;
    private boolean returnOnSuccess;
    private Timer_Patch timer;

    protected native boolean canRecoverFromFailure(VerificationMode_Patch mode);

    public void verify(VerificationData_Patch data) {
        if (!returnOnSuccess) {
            Waiting.forTime(timer.durationMillis);
        }
        for (boolean hasTime = returnOnSuccess; hasTime; hasTime = NextCall.await(timer.durationMillis)) {
            try {
                delegate.verify(data);
                return;
            } catch (AssertionError failure) {
                if (!canRecoverFromFailure(delegate)) {
                    throw failure;
                }
            }
        }
        delegate.verify(data);
    }
}
