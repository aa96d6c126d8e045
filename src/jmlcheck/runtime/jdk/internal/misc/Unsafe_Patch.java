package jdk.internal.misc;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import jmlcheck.vm.Refusal;

/**
 * Only what strings and array comparisons need. An array's elements start at offset zero. Every
 * other access stays native, and so is refused.
 */
final class Unsafe_Patch {
    private static void registerNatives() {}

    private int arrayBaseOffset0(Class<?> arrayType) {
        return 0;
    }

    private int arrayIndexScale0(Class<?> arrayType) {
        if (arrayType == boolean[].class || arrayType == byte[].class) {
            return 1;
        }
        if (arrayType == char[].class || arrayType == short[].class) {
            return 2;
        }
        return arrayType == long[].class || arrayType == double[].class ? 8 : 4;
    }

    public Object allocateUninitializedArray(Class<?> component, int length) {
        return Array.newInstance(component, length);
    }

    public void putByte(Object target, long offset, byte value) {
        if (!(target instanceof byte[] bytes)) {
            throw Refusal.of("Unsafe.putByte outside a byte array");
        }
        bytes[(int) offset] = value;
    }

    public void putCharUnaligned(Object target, long offset, char value) {
        putByte(target, offset, (byte) value);
        putByte(target, offset + 1, (byte) (value >> 8));
    }

    public long objectFieldOffset(Class<?> owner, String name) {
        throw Refusal.of("using Unsafe on " + owner.getName() + "." + name);
    }

    public long objectFieldOffset(Field field) {
        throw Refusal.of("using Unsafe on a field");
    }
}
