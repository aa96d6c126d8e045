package java.util.zip;

import jdk.internal.misc.Unsafe;

/** The real class computes in a native library. */
final class CRC32_Patch {
    private static final int POLYNOMIAL = 0xEDB88320;

    static {}

    private static int update(int sum, int value) {
        int bits = ~sum ^ value & 0xFF;
        for (int i = 0; i < 8; i++) {
            bits = bits >>> 1 ^ -(bits & 1) & POLYNOMIAL;
        }
        return ~bits;
    }

    private static int updateBytes0(int sum, byte[] bytes, int offset, int length) {
        for (int i = 0; i < length; i++) {
            sum = update(sum, bytes[offset + i]);
        }
        return sum;
    }

    private static int updateByteBuffer0(int sum, long address, int offset, int length) {
        for (int i = 0; i < length; i++) {
            sum = update(sum, Unsafe.getUnsafe().getByte(address + offset + i));
        }
        return sum;
    }
}
