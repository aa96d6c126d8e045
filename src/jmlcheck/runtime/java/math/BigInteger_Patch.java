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
}
