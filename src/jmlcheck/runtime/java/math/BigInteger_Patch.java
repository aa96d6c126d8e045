package java.math;

import jmlcheck.vm.Quiet;

final class BigInteger_Patch {
    @Quiet int bitCountPlusOne;
    @Quiet int lowestSetBitPlusTwo;
    @Quiet int bitLengthPlusOne;
    @Quiet int firstNonzeroIntNumPlusTwo;
    @Quiet static BigInteger[][] powerCache;

    // Recent JDKs have these in place of the last two instance fields.
    @Quiet int magBitLengthPlusOne;
    @Quiet int numberOfTrailingZeroIntsPlusTwo;

    // Recent JDKs multiply the largest numbers by fork-join tasks. Karatsuba's method needs none.

    private static native BigInteger multiplyKaratsuba(BigInteger a, BigInteger b);

    private native BigInteger squareKaratsuba();

    private static BigInteger multiplyToomCook3(
            BigInteger a, BigInteger b, boolean parallel, int depth) {
        return multiplyKaratsuba(a, b);
    }

    private BigInteger squareToomCook3(boolean parallel, int depth) {
        return squareKaratsuba();
    }
}
