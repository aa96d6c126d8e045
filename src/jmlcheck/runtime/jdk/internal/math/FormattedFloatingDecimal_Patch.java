package jdk.internal.math;

final class FormattedFloatingDecimal_Patch {
    private static final int MOST_DIGITS = 20;

    /** A buffer that the thread kept would leave the last number's digits in the state. */
    private static char[] getBuffer() {
        return new char[MOST_DIGITS];
    }
}
