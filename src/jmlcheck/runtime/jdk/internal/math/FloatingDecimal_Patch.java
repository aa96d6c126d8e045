package jdk.internal.math;

final class FloatingDecimal_Patch {
    /** A buffer that the thread kept would leave the last number's digits in the state. */
    private static FloatingDecimal.BinaryToASCIIBuffer getBinaryToASCIIBuffer() {
        return new FloatingDecimal.BinaryToASCIIBuffer();
    }
}
