package java.lang.invoke;

import java.lang.reflect.Array;

/** The conversions of {@link MethodHandle#asType}. A primitive travels in its own box. */
final class Conversions {
    private Conversions() {}

    private static final Class<?>[] PRIMITIVES = {
        byte.class, short.class, char.class, int.class, long.class, float.class, double.class,
        boolean.class, void.class
    };
    private static final Class<?>[] BOXES = {
        Byte.class, Short.class, Character.class, Integer.class, Long.class, Float.class, Double.class,
        Boolean.class, Void.class
    };

    static Class<?> wrapped(Class<?> type) {
        return type.isPrimitive() ? BOXES[indexOf(PRIMITIVES, type)] : type;
    }

    static Class<?> unwrapped(Class<?> type) {
        return indexOf(BOXES, type) < 0 ? type : PRIMITIVES[indexOf(BOXES, type)];
    }

    private static int indexOf(Class<?>[] types, Class<?> type) {
        int index = types.length - 1;
        while (index >= 0 && types[index] != type) {
            index--;
        }
        return index;
    }

    private static boolean widens(Class<?> from, Class<?> to) {
        int source = indexOf(PRIMITIVES, from);
        int target = indexOf(PRIMITIVES, to);
        return from == to
                || source >= 0 && source < target && to != char.class && to != boolean.class && to != void.class;
    }

    /** Whether some value could be converted. */
    static boolean isPossible(Class<?> from, Class<?> to) {
        if (from == void.class || to == void.class || !from.isPrimitive() && !to.isPrimitive()) {
            return true;
        }
        if (!to.isPrimitive()) {
            return to.isAssignableFrom(wrapped(from));
        }
        return widens(unwrapped(from), to) || from.isAssignableFrom(wrapped(to));
    }

    static Object convert(Object value, Class<?> from, Class<?> to) {
        if (from == to) {
            return value;
        }
        if (from == void.class || to == void.class) {
            return zero(to);
        }
        if (!to.isPrimitive()) {
            return to.cast(value);
        }
        Class<?> own = unwrapped(value.getClass());
        if (!widens(own, to)) {
            throw new ClassCastException(
                    "Cannot cast " + value.getClass().getName() + " to " + wrapped(to).getName());
        }
        char letter = to.descriptorString().charAt(0);
        return own == to ? value : Boxes.box(letter, Boxes.unbox(value, letter));
    }

    static Object zero(Class<?> type) {
        return type.isPrimitive() && type != void.class ? Array.get(Array.newInstance(type, 1), 0) : null;
    }
}
