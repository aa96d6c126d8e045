package java.util.zip;

import jdk.internal.misc.Unsafe;

/** The real class computes in a native library. */
final class Adler32_Patch {
    private static final int MODULUS = 65521;

    static {}

    private static int update(int sum, int value) {
        int low = ((sum & 0xFFFF) + (value & 0xFF)) % MODULUS;
        return ((sum >>> 16) + low) % MODULUS << 16 | low;
    }

    private static int updateBytes(int sum, byte[] bytes, int offset, int length) {
        for (int i = 0; i < length; i++) {
            sum = update(sum, bytes[offset + i]);
        }
        return sum;
    }

    private static int updateByteBuffer(int sum, long address, int offset, int length) {
        for (int i = 0; i < length; i++) {
            sum = update(sum, Unsafe.getUnsafe().getByte(address + offset + i));
        }
        return sum;
    }
}
