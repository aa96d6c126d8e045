package java.nio;

import jdk.internal.misc.Unsafe;

/** Off-heap memory has no limit, so nothing is counted. */
final class Bits_Patch {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    /** Libraries read it through Unsafe. */
    private static boolean UNALIGNED = true;

    static int pageSize() {
        return UNSAFE.pageSize();
    }

    static void reserveMemory(long size, long capacity) {}

    static void unreserveMemory(long size, long capacity) {}
}
