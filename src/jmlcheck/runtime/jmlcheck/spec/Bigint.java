package jmlcheck.spec;

import java.math.BigInteger;

/**
 * The members of {@code \bigint}, which is woven as {@code long}. The compiler's driver turns
 * {@code k.m(x)} into {@code Bigint.m(k, x)}.
 */
@Model
public final class Bigint {
    public static final long zero = 0;
    public static final long one = 1;

    private Bigint() {}

    public static long empty() { return 0; }

    @Model(0b11)
    public static long of(long value) { return value; }

    @Model(0b11)
    public static long valueOf(long value) { return value; }

    @Model(0b1)
    public static long of(BigInteger value) {
        if (value.bitLength() < Long.SIZE) {
            return value.longValue();
        }
        return of(value.shiftRight(Integer.SIZE)) * 0x1_0000_0000L + (value.longValue() & 0xFFFF_FFFFL);
    }

    /** Of an element of a sequence or set, whichever box it is in. */
    @Model(0b1)
    public static long ofElement(Object element) {
        return element instanceof BigInteger big ? of(big) : Items.whole(element);
    }

    @Model(0b10)
    public static BigInteger bigValue(long value) {
        if (Long.MIN_VALUE <= value && value <= Long.MAX_VALUE) {
            return BigInteger.valueOf(value);
        }
        BigInteger high = bigValue(value / 0x1_0000_0000L);
        return high.shiftLeft(Integer.SIZE).add(BigInteger.valueOf(value % 0x1_0000_0000L));
    }

    public static long longValue(long value) { return value; }

    public static int intValue(long value) {
        if (value != (int) value) {
            throw new ArithmeticException("an int is needed here, and this integer does not fit one");
        }
        return (int) value;
    }
}
