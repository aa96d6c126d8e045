package org.mockito.verification;

import org.mockito.internal.verification.api.VerificationData_Patch;

public interface VerificationMode_Patch {
    void verify(VerificationData_Patch data);
}
