package jdk.internal.misc;

/** A JVM fills these in. They are those of a little-endian machine of 64 bits. */
final class UnsafeConstants_Patch {
    static final int ADDRESS_SIZE0;
    static final int PAGE_SIZE;
    static final boolean UNALIGNED_ACCESS;

    static {
        ADDRESS_SIZE0 = 8;
        PAGE_SIZE = 4096;
        UNALIGNED_ACCESS = true;
    }
}
