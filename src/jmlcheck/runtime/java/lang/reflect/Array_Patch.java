package java.lang.reflect;

import jmlcheck.vm.Host;
import jmlcheck.vm.Vm;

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

    public static Object get(Object array, int index) {
        checkIndex(array, index);
        if (array instanceof boolean[] elements) {
            return elements[index];
        }
        if (array instanceof byte[] elements) {
            return elements[index];
        }
        if (array instanceof char[] elements) {
            return elements[index];
        }
        if (array instanceof short[] elements) {
            return elements[index];
        }
        if (array instanceof int[] elements) {
            return elements[index];
        }
        if (array instanceof long[] elements) {
            return elements[index];
        }
        if (array instanceof float[] elements) {
            return elements[index];
        }
        if (array instanceof double[] elements) {
            return elements[index];
        }
        return ((Object[]) array)[index];
    }

    public static void set(Object array, int index, Object value) {
        checkIndex(array, index);
        Object element = Boxes.convert(value, array.getClass().getComponentType());
        if (array instanceof boolean[] elements) {
            elements[index] = (Boolean) element;
        } else if (array instanceof byte[] elements) {
            elements[index] = (Byte) element;
        } else if (array instanceof char[] elements) {
            elements[index] = (Character) element;
        } else if (array instanceof short[] elements) {
            elements[index] = (Short) element;
        } else if (array instanceof int[] elements) {
            elements[index] = (Integer) element;
        } else if (array instanceof long[] elements) {
            elements[index] = (Long) element;
        } else if (array instanceof float[] elements) {
            elements[index] = (Float) element;
        } else if (array instanceof double[] elements) {
            elements[index] = (Double) element;
        } else {
            ((Object[]) array)[index] = element;
        }
    }

    private static void checkIndex(Object array, int index) {
        if (index >= getLength(array) || index < 0) {
            throw new ArrayIndexOutOfBoundsException();
        }
    }

    private static Object ofPrimitives(Object array) {
        if (array instanceof Object[]) {
            throw new IllegalArgumentException("not an array of primitives");
        }
        return array;
    }

    public static boolean getBoolean(Object array, int index) {
        return (Boolean) Boxes.convert(get(ofPrimitives(array), index), boolean.class);
    }

    public static void setBoolean(Object array, int index, boolean value) {
        set(ofPrimitives(array), index, value);
    }

    public static byte getByte(Object array, int index) {
        return (Byte) Boxes.convert(get(ofPrimitives(array), index), byte.class);
    }

    public static void setByte(Object array, int index, byte value) {
        set(ofPrimitives(array), index, value);
    }

    public static char getChar(Object array, int index) {
        return (Character) Boxes.convert(get(ofPrimitives(array), index), char.class);
    }

    public static void setChar(Object array, int index, char value) {
        set(ofPrimitives(array), index, value);
    }

    public static short getShort(Object array, int index) {
        return (Short) Boxes.convert(get(ofPrimitives(array), index), short.class);
    }

    public static void setShort(Object array, int index, short value) {
        set(ofPrimitives(array), index, value);
    }

    public static int getInt(Object array, int index) {
        return (Integer) Boxes.convert(get(ofPrimitives(array), index), int.class);
    }

    public static void setInt(Object array, int index, int value) {
        set(ofPrimitives(array), index, value);
    }

    public static long getLong(Object array, int index) {
        return (Long) Boxes.convert(get(ofPrimitives(array), index), long.class);
    }

    public static void setLong(Object array, int index, long value) {
        set(ofPrimitives(array), index, value);
    }

    public static float getFloat(Object array, int index) {
        return (Float) Boxes.convert(get(ofPrimitives(array), index), float.class);
    }

    public static void setFloat(Object array, int index, float value) {
        set(ofPrimitives(array), index, value);
    }

    public static double getDouble(Object array, int index) {
        return (Double) Boxes.convert(get(ofPrimitives(array), index), double.class);
    }

    public static void setDouble(Object array, int index, double value) {
        set(ofPrimitives(array), index, value);
    }
}
