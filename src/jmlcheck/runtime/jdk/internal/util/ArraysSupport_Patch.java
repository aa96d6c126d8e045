package jdk.internal.util;

import jdk.internal.access.JavaLangAccess;
import jdk.internal.access.SharedSecrets;
import jdk.internal.misc.Memory;
import jmlcheck.vm.Vm;

/** Every growing array comes through this class, so its initialiser stays clear of Unsafe. */
final class ArraysSupport_Patch {
    public static final int LOG2_ARRAY_BOOLEAN_INDEX_SCALE;
    public static final int LOG2_ARRAY_BYTE_INDEX_SCALE;
    public static final int LOG2_ARRAY_CHAR_INDEX_SCALE;
    public static final int LOG2_ARRAY_SHORT_INDEX_SCALE;
    public static final int LOG2_ARRAY_INT_INDEX_SCALE;
    public static final int LOG2_ARRAY_FLOAT_INDEX_SCALE;
    public static final int LOG2_ARRAY_LONG_INDEX_SCALE;
    public static final int LOG2_ARRAY_DOUBLE_INDEX_SCALE;
    private static final JavaLangAccess JLA;

    static {
        LOG2_ARRAY_BOOLEAN_INDEX_SCALE = LOG2_ARRAY_BYTE_INDEX_SCALE = 0;
        LOG2_ARRAY_CHAR_INDEX_SCALE = LOG2_ARRAY_SHORT_INDEX_SCALE = 1;
        LOG2_ARRAY_INT_INDEX_SCALE = LOG2_ARRAY_FLOAT_INDEX_SCALE = 2;
        LOG2_ARRAY_LONG_INDEX_SCALE = LOG2_ARRAY_DOUBLE_INDEX_SCALE = 3;
        JLA = SharedSecrets.getJavaLangAccess();
    }

    /** The first position at which the bits differ, or else ~0: no elements are left unchecked. */
    public static int vectorizedMismatch(
            Object a, long aOffset, Object b, long bOffset, int length, int log2Scale) {
        int width = 1 << log2Scale;
        if (a == null || b == null || Memory.elementWidth(a) != width || Memory.elementWidth(b) != width) {
            for (int i = 0; i < length; i++) {
                if (Memory.read(a, aOffset + (long) i * width, width) != Memory.read(b, bOffset + (long) i * width, width)) {
                    return i;
                }
            }
            return ~0;
        }
        int aFirst = (int) (aOffset >> log2Scale);
        int bFirst = (int) (bOffset >> log2Scale);
        for (int i = 0; i < length; i++) {
            if (Vm.getBits(a, aFirst + i) != Vm.getBits(b, bFirst + i)) {
                return i;
            }
        }
        return ~0;
    }
}
