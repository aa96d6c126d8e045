package jdk.internal.misc;

import jmlcheck.vm.Members;
import jmlcheck.vm.Refusal;
import jmlcheck.vm.Vm;

/**
 * Unsafe's addresses. An array's elements start at offset zero. A field's offset is no position:
 * it packs the slot and the type, so that a mistyped access is refused, and the field's guards.
 */
public final class Offsets {
    private Offsets() {}

    private static final int FIELD = 1 << 30;
    private static final int SLOT_SHIFT = 11;
    private static final int GUARDS_SHIFT = 32;
    // The low bits stay zero, so that an offset looks aligned.
    private static final int TYPE_SHIFT = 3;

    public static long of(Class<?> owner, String name) {
        int slot = Members.slot(owner, name);
        int field = Slots.field(owner, name);
        if (slot < 0 || field < 0) {
            throw Refusal.of("using Unsafe on " + owner.getName() + "." + name);
        }
        long guards = Slots.guardsOf(field);
        int type = Slots.letterOf(Members.type(field));
        return guards << GUARDS_SHIFT | FIELD | slot << SLOT_SHIFT | type << TYPE_SHIFT;
    }

    // The translator turns each of Unsafe's accessors into one of these two.

    public static long bits(
            int access, Object target, long offset, char type, long first, long second) {
        boolean isArray = isArrayOf(type, target);
        boolean isElement = isArray && (offset & (1 << Slots.log2Width(type)) - 1) == 0;
        if (!isElement && (target == null || Memory.elementWidth(target) > 0)) {
            return Memory.access(access, target, offset, type, false, first, second);
        }
        int slot = slot(target, offset, type, isArray);
        return Slots.bits(access | guards(offset), target, slot, type, first, second);
    }

    public static Object reference(
            int access, Object target, long offset, Object first, Object second) {
        boolean isArray = target instanceof Object[];
        int slot = slot(target, offset, 'L', isArray);
        Object stored = Slots.stored(access, first, second);
        if (isArray && stored != null && !target.getClass().getComponentType().isInstance(stored)) {
            throw Refusal.of("using Unsafe to store an element of the wrong class");
        }
        return Slots.reference(access | guards(offset), target, slot, first, second);
    }

    private static int guards(long offset) {
        return (int) (offset >>> GUARDS_SHIFT);
    }

    private static int slot(Object target, long offset, char type, boolean isArray) {
        if (target == null) {
            throw Refusal.of("using Unsafe to keep a reference in off-heap memory");
        }
        int shift = isArray ? Slots.log2Width(type) : SLOT_SHIFT;
        long position = isArray ? offset : (int) offset - FIELD;
        long expected = isArray ? 0 : type << TYPE_SHIFT;
        if (position < 0 || position >> shift >= Vm.slots(target)
                || (position & (1 << shift) - 1) != expected) {
            throw outside();
        }
        return (int) (position >> shift);
    }

    private static boolean isArrayOf(char type, Object target) {
        return switch (type) {
            case 'Z' -> target instanceof boolean[];
            case 'B' -> target instanceof byte[];
            case 'C' -> target instanceof char[];
            case 'S' -> target instanceof short[];
            case 'I' -> target instanceof int[];
            case 'J' -> target instanceof long[];
            case 'F' -> target instanceof float[];
            default -> target instanceof double[];
        };
    }

    static Error outside() {
        return Refusal.of("using Unsafe at an offset that holds no variable of the accessed type");
    }
}
