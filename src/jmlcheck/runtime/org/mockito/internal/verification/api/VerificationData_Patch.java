package org.mockito.internal.verification.api;

public interface VerificationData_Patch {}
