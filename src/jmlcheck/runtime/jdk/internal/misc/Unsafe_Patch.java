package jdk.internal.misc;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import jmlcheck.vm.Members;

/** Offsets, blocks of memory and fences. The translator sends the accessors to {@link Offsets}. */
final class Unsafe_Patch {
    private static void registerNatives() {}

    private int arrayBaseOffset0(Class<?> arrayType) {
        return 0;
    }

    private int arrayIndexScale0(Class<?> arrayType) {
        return 1 << Slots.log2Width(Slots.letterOf(arrayType.getComponentType()));
    }

    public Object allocateUninitializedArray(Class<?> component, int length) {
        return Array.newInstance(component, length);
    }

    public long objectFieldOffset(Class<?> owner, String name) {
        return Offsets.of(owner, name);
    }

    public long objectFieldOffset(Field field) {
        return Offsets.of(ownerOf(field, false), field.getName());
    }

    public long staticFieldOffset(Field field) {
        return Offsets.of(ownerOf(field, true), field.getName());
    }

    public Object staticFieldBase(Field field) {
        return Slots.staticsOf(ownerOf(field, true));
    }

    private static Class<?> ownerOf(Field field, boolean isStatic) {
        if (Modifier.isStatic(field.getModifiers()) != isStatic) {
            throw new IllegalArgumentException();
        }
        return field.getDeclaringClass();
    }

    public Object allocateInstance(Class<?> type) throws InstantiationException, IllegalAccessException {
        // Arrays and primitive types count as abstract.
        if (Modifier.isAbstract(type.getModifiers())) {
            throw new InstantiationException(type.getName());
        }
        if (type == Class.class) {
            throw new IllegalAccessException(type.getName());
        }
        return Members.allocator(type).access(null);
    }

    public void ensureClassInitialized(Class<?> type) {
        Slots.initialise(type);
    }

    private long allocateMemory0(long bytes) {
        return OffHeap.allocate(bytes);
    }

    private long reallocateMemory0(long address, long bytes) {
        long moved = OffHeap.allocate(bytes);
        Memory.copy(null, address, null, moved, Math.min(bytes, OffHeap.sizeOf(address)), 1);
        OffHeap.free(address);
        return moved;
    }

    private void freeMemory0(long address) {
        OffHeap.free(address);
    }

    private void setMemory0(Object target, long offset, long bytes, byte value) {
        Memory.fill(target, offset, bytes, value);
    }

    public void copyMemory(Object source, long from, Object target, long to, long bytes) {
        if (source instanceof byte[] && target instanceof byte[]) {
            System.arraycopy(source, Math.toIntExact(from), target, Math.toIntExact(to), Math.toIntExact(bytes));
        } else {
            real$copyMemory(source, from, target, to, bytes);
        }
    }

    private native void real$copyMemory(Object source, long from, Object target, long to, long bytes);

    private void copyMemory0(Object source, long from, Object target, long to, long bytes) {
        Memory.copy(source, from, target, to, bytes, 1);
    }

    private void copySwapMemory0(Object source, long from, Object target, long to, long bytes, long unit) {
        Memory.copy(source, from, target, to, bytes, (int) unit);
    }

    public void throwException(Throwable thrown) throws Throwable {
        throw thrown;
    }

    // Memory is sequentially consistent, so a fence has nothing to order.

    public void fullFence() {}

    public void loadFence() {}

    public void storeFence() {}

    public void storeStoreFence() {}
}
