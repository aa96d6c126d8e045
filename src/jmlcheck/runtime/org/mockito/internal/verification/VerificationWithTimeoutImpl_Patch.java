package org.mockito.internal.verification;

import org.mockito.internal.model.NextCall;
import org.mockito.internal.verification.api.VerificationData_Patch;
import org.mockito.verification.VerificationMode_Patch;

/** The mode {@code timeout} of Mockito 1.9. */
class VerificationWithTimeoutImpl_Patch {
    VerificationMode_Patch delegate;
    int timeout;

    public void verify(VerificationData_Patch data) {
        do {
            try {
                delegate.verify(data);
                return;
            } catch (AssertionError notYet) {
                // The last attempt reports it.
            }
        } while (NextCall.await(timeout));
        delegate.verify(data);
    }
}
