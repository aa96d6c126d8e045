package jdk.internal.misc;

import jmlcheck.vm.Members;
import jmlcheck.vm.Refusal;
import jmlcheck.vm.Vm;

/**
 * Arrays of numbers and off-heap memory as little-endian bytes, for an access whose size is not the
 * element's. It is one action, however many elements it covers. A null target means off the heap.
 */
public final class Memory {
    private static final String TYPE_OF_WIDTH = " BS I   J";
    private static final int LAST_WITH_ATOMICS_IN_ARRAYS = 22;

    private Memory() {}

    /** In bytes, or 0 if it is no array of numbers. */
    public static int elementWidth(Object target) {
        return target instanceof byte[] || target instanceof boolean[] ? 1
                : target instanceof char[] || target instanceof short[] ? 2
                : target instanceof int[] || target instanceof float[] ? 4
                : target instanceof long[] || target instanceof double[] ? 8 : 0;
    }

    /** As {@link Slots#bits}. */
    public static long access(
            int access, Object target, long offset, char type, boolean bigEndian, long first, long second) {
        int width = 1 << Slots.log2Width(type);
        boolean isPlain = (access & (Slots.PLAIN | Slots.TRUSTED)) != 0;
        boolean isRead = (access & Slots.OPERATION) == Slots.GET;
        if (target == null) {
            byte[] array = OffHeap.arrayAt(offset, width);
            long index = OffHeap.offsetOf(offset) % array.length;
            if (index + width > array.length) {
                return acrossPages(access, offset, type, bigEndian, first);
            }
            target = array;
            offset = index;
        }
        int unit = elementWidth(target);
        if (offset < 0 || offset > (long) Vm.slots(target) * unit - width) {
            throw Offsets.outside();
        }
        boolean isShared = Vm.isPublished(target);
        if (!isRead && isShared && (offset % unit != 0 || width < unit)) {
            throw Refusal.of("writing a part of an element of an array that threads share");
        }
        if (!isPlain) {
            return Volatile.access(access, target, unit, offset, type, bigEndian, first, second);
        }
        long bits = ordered(first, width, bigEndian);
        bits = Plain.access(target, unit, offset, width, isRead, bits, isShared && width > unit);
        return isRead ? typed(type, ordered(bits, width, bigEndian)) : 0;
    }

    /** Throws as a VarHandle does for an atomic access that a view of bytes does not allow. */
    public static void checkView(int access, byte[] bytes, long offset, char type) {
        if ((access & (Slots.PLAIN | Slots.TRUSTED)) != 0) {
            return;
        }
        int operation = access & Slots.OPERATION;
        int width = 1 << Slots.log2Width(type);
        if (width < 4 && operation > Slots.SET || operation >= Slots.GET_AND_ADD && (type == 'F' || type == 'D')) {
            throw new UnsupportedOperationException();
        }
        if (bytes != null && Members.release() > LAST_WITH_ATOMICS_IN_ARRAYS) {
            throw Refusal.of("an atomic access through a view of a byte array, which this JDK forbids,");
        }
        if (offset % width != 0) {
            throw new IllegalStateException("Misaligned access at index: " + offset);
        }
    }

    private static long acrossPages(int access, long address, char type, boolean bigEndian, long value) {
        if ((access & (Slots.PLAIN | Slots.TRUSTED)) == 0) {
            throw Refusal.of("an atomic access at an address that is not aligned");
        }
        int width = 1 << Slots.log2Width(type);
        long bits = 0;
        for (int i = 0; i < width; i++) {
            int shift = 8 * (bigEndian ? width - 1 - i : i);
            bits |= (access(access, null, address + i, 'B', false, (byte) (value >> shift), 0) & 0xFF) << shift;
        }
        return typed(type, bits);
    }

    public static long read(Object source, long offset, int width) {
        return access(Slots.GET | Slots.PLAIN, source, offset, TYPE_OF_WIDTH.charAt(width), false, 0, 0);
    }

    /** Reverses the bytes of each unit that is wider than one. The ranges may overlap. */
    static void copy(Object source, long from, Object target, long to, long bytes, int swapped) {
        int width = swapped > 1 ? swapped : stepOf(target, to, bytes);
        boolean goesBack = source == target && from < to;
        for (long done = 0; done < bytes; done += width) {
            long at = goesBack ? bytes - width - done : done;
            long bits = read(source, from + at, width);
            access(Slots.SET | Slots.PLAIN, target, to + at, TYPE_OF_WIDTH.charAt(width), swapped > 1, bits, 0);
        }
    }

    static void fill(Object target, long offset, long bytes, byte value) {
        if (target == null && value == 0 && isMakingBuffer()) {
            return;
        }
        int width = stepOf(target, offset, bytes);
        long bits = (value & 0xFFL) * 0x0101010101010101L;
        for (long at = 0; at < bytes; at += width) {
            access(Slots.SET | Slots.PLAIN, target, offset + at, TYPE_OF_WIDTH.charAt(width), false, bits, 0);
        }
    }

    /** A new block is zeros already, and clearing a large one would make all its pages. */
    private static boolean isMakingBuffer() {
        String[] frame;
        for (int depth = 0; (frame = Vm.frame(depth)) != null; depth++) {
            if (frame.length > 0 && frame[1].equals("<init>")) {
                return frame[0].equals("java.nio.DirectByteBuffer");
            }
        }
        return false;
    }

    /** Whole elements, where the range allows it. */
    private static int stepOf(Object target, long offset, long bytes) {
        int unit = target == null ? 1 : elementWidth(target);
        return (offset | bytes) % unit == 0 ? unit : 1;
    }

    private static long ordered(long bits, int width, boolean bigEndian) {
        return bigEndian ? Long.reverseBytes(bits) >>> 64 - 8 * width : bits;
    }

    private static long typed(char type, long bits) {
        return type == 'Z' ? (bits & 0xFF) == 0 ? 0 : 1 : Slots.narrow(type, bits);
    }

    /** An element after the bytes of the value that fall into it. Its first byte is the value's at that place. */
    private static long merged(Object array, int unit, long element, long value, int place, int width) {
        long mask = moved(-1L >>> 64 - 8 * width, -place);
        char type = array instanceof char[] ? 'C' : array instanceof boolean[] ? 'Z' : TYPE_OF_WIDTH.charAt(unit);
        return typed(type, element & ~mask | moved(value, -place) & mask);
    }

    /** An element's share of a value. */
    private static long share(int unit, long element, int place) {
        return moved(element & -1L >>> 64 - 8 * unit, place);
    }

    private static long moved(long bits, int bytes) {
        return bytes >= 0 ? bits << 8 * bytes : bits >>> -8 * bytes;
    }

    // The kernel tells an access's mode by the class that makes it: see translator/lowering/roles.py.

    private static final class Plain {
        static long access(Object array, int unit, long offset, int width, boolean isRead, long value, boolean joins) {
            long found = 0;
            if (joins) {
                Vm.beginAtomic();
            }
            for (int place = (int) -(offset % unit); place < width; place += unit) {
                int slot = (int) ((offset + place) / unit);
                long element = isRead || place < 0 || place + unit > width ? Vm.getBits(array, slot) : 0;
                if (isRead) {
                    found |= share(unit, element, place);
                } else {
                    Vm.setBits(array, slot, merged(array, unit, element, value, place, width));
                }
            }
            if (joins) {
                Vm.endAtomic();
            }
            return found;
        }
    }

    private static final class Volatile {
        static long access(
                int access, Object array, int unit, long offset, char type, boolean bigEndian, long first, long second) {
            int operation = access & Slots.OPERATION;
            int width = 1 << Slots.log2Width(type);
            int start = (int) -(offset % unit);
            long old = 0;
            Vm.beginAtomic();
            for (int place = start; operation != Slots.SET && place < width; place += unit) {
                old |= share(unit, Vm.getBits(array, (int) ((offset + place) / unit)), place);
            }
            old = typed(type, ordered(old, width, bigEndian));
            boolean compares = operation == Slots.COMPARE_AND_SET || operation == Slots.COMPARE_AND_EXCHANGE;
            boolean writes = compares ? old == first : operation != Slots.GET;
            if (writes) {
                long update = operation > Slots.GET_AND_SET ? Slots.combine(operation, type, old, first) : first;
                long value = ordered(compares ? second : update, width, bigEndian);
                Vm.redoEntries(false);
                for (int place = start; place < width; place += unit) {
                    int slot = (int) ((offset + place) / unit);
                    long element = place < 0 || place + unit > width ? Vm.getBits(array, slot) : 0;
                    Vm.setBits(array, slot, merged(array, unit, element, value, place, width));
                }
            }
            Vm.endAtomic();
            return operation != Slots.COMPARE_AND_SET ? old : writes ? 1 : 0;
        }
    }
}
