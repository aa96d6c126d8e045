package org.mockito.exceptions.base;

public class MockitoException_Patch extends RuntimeException {
    public MockitoException_Patch(String message, Throwable cause) {}
}
