package java.lang.reflect;

/** The conversions that reflection applies to arguments. */
final class Boxes {
    private Boxes() {}

    static Object[] convertAll(Object[] arguments, Class<?>[] types) {
        Object[] converted = new Object[types.length];
        if ((arguments == null ? 0 : arguments.length) != types.length) {
            throw new IllegalArgumentException("wrong number of arguments");
        }
        for (int i = 0; i < types.length; i++) {
            converted[i] = convert(arguments[i], types[i]);
        }
        return converted;
    }

    /** The value itself for a reference type; for a primitive one, widened into that type's box. */
    static Object convert(Object value, Class<?> type) {
        if (!type.isPrimitive()) {
            if (value == null || type.isInstance(value)) {
                return value;
            }
        } else if (type == boolean.class || type == char.class) {
            if (type == char.class ? value instanceof Character : value instanceof Boolean) {
                return value;
            }
        } else {
            Object number = value instanceof Character c ? (Object) (int) c : value;
            if (rank(number) <= rank(type)) {
                return widen((Number) number, type);
            }
        }
        throw new IllegalArgumentException("argument type mismatch");
    }

    private static int rank(Object value) {
        return value instanceof Byte ? 0 : value instanceof Short ? 1
                : value instanceof Integer ? 2 : value instanceof Long ? 3
                : value instanceof Float ? 4 : value instanceof Double ? 5 : Integer.MAX_VALUE;
    }

    private static int rank(Class<?> type) {
        return type == byte.class ? 0 : type == short.class ? 1 : type == int.class ? 2
                : type == long.class ? 3 : type == float.class ? 4 : 5;
    }

    private static Object widen(Number value, Class<?> type) {
        return switch (rank(type)) {
            case 0 -> value;
            case 1 -> value.shortValue();
            case 2 -> value.intValue();
            case 3 -> value.longValue();
            case 4 -> value.floatValue();
            default -> value.doubleValue();
        };
    }
}
