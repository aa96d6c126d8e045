package java.lang.reflect;

import jmlcheck.vm.Host;
import jmlcheck.vm.Vm;

/** Making arrays and reading their length. The element accessors stay native, and so refused. */
final class Array_Patch {
    public static Object newInstance(Class<?> component, int length) {
        Class<?> type = arrayOf(component);
        return Vm.newArray(type, length);
    }

    public static Object newInstance(Class<?> component, int... lengths) {
        Class<?> type = arrayOf(component);
        if (lengths.length == 0) {
            throw new IllegalArgumentException("no dimensions");
        }
        for (int i = 0; i < lengths.length; i++) {
            if (lengths[i] < 0) {
                throw new NegativeArraySizeException(Integer.toString(lengths[i]));
            }
            type = i == 0 ? type : arrayOf(type);
        }
        return filled(type, lengths, 0);
    }

    private static Object filled(Class<?> type, int[] lengths, int depth) {
        Object array = Vm.newArray(type, lengths[depth]);
        for (int i = 0; depth + 1 < lengths.length && i < lengths[depth]; i++) {
            ((Object[]) array)[i] = filled(type.getComponentType(), lengths, depth + 1);
        }
        return array;
    }

    private static Class<?> arrayOf(Class<?> component) {
        if (component == null) {
            throw new NullPointerException();
        }
        Class<?> type = Host.arrayType(component);
        if (type == null) {
            throw new IllegalArgumentException();
        }
        return type;
    }

    public static int getLength(Object array) {
        if (!array.getClass().isArray()) {
            throw new IllegalArgumentException("not an array");
        }
        return Vm.slots(array);
    }
}
