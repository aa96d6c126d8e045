package java.util.concurrent.atomic;

import java.lang.reflect.Modifier;
import jdk.internal.misc.Slots;
import jmlcheck.vm.Members;

/** The volatile field of a field updater. */
final class UpdatedField {
    private final Class<?> holder;
    private final Class<?> type;
    private final char letter;
    private final int slot;
    private final int guards;

    UpdatedField(Class<?> holder, String name, Class<?> type, boolean isNumber, Class<?> caller) {
        int field = Slots.field(holder, name);
        if (field < 0) {
            throw new RuntimeException(new NoSuchFieldException(name));
        }
        if (!Members.isAccessible(field, caller, caller)) {
            throw new RuntimeException(new IllegalAccessException("cannot access " + name));
        }
        if (Members.type(field) != type) {
            throw isNumber
                    ? new IllegalArgumentException(name + " is not of type " + type)
                    : new ClassCastException();
        }
        int modifiers = Members.modifiers(field);
        if (type.isPrimitive() != isNumber
                || (modifiers & (Modifier.VOLATILE | Modifier.STATIC)) != Modifier.VOLATILE) {
            throw new IllegalArgumentException(name + " is not a volatile field for this updater");
        }
        this.holder = Members.isAccessible(field, caller, holder) ? holder : caller;
        this.type = type;
        this.letter = Slots.letterOf(type);
        this.slot = Members.slot(holder, name);
        this.guards = Slots.guardsOf(field);
    }

    long bits(int operation, Object target, long first, long second) {
        return Slots.bits(operation | guards, checked(target), slot, letter, first, second);
    }

    Object reference(int operation, Object target, Object first, Object second) {
        type.cast(Slots.stored(operation, first, second));
        return Slots.reference(operation | guards, checked(target), slot, first, second);
    }

    private Object checked(Object target) {
        if (!holder.isInstance(target)) {
            throw new ClassCastException();
        }
        return target;
    }
}
