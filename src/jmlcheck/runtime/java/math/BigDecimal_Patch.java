package java.math;

import jmlcheck.vm.Quiet;

final class BigDecimal_Patch {
    @Quiet int precision;
    @Quiet String stringCache;
    @Quiet static BigInteger[] BIG_TEN_POWERS_TABLE;
}
