package sun.misc;

import java.lang.reflect.Field;

/** The translator rewrites the accessors. The rest goes to the internal Unsafe, with no warning. */
final class Unsafe_Patch {
    private static final Unsafe_Patch theUnsafe;
    private static final jdk.internal.misc.Unsafe theInternalUnsafe;
    public static final int ADDRESS_SIZE;
    public static final int ARRAY_BOOLEAN_INDEX_SCALE;
    public static final int ARRAY_BYTE_INDEX_SCALE;
    public static final int ARRAY_SHORT_INDEX_SCALE;
    public static final int ARRAY_CHAR_INDEX_SCALE;
    public static final int ARRAY_INT_INDEX_SCALE;
    public static final int ARRAY_LONG_INDEX_SCALE;
    public static final int ARRAY_FLOAT_INDEX_SCALE;
    public static final int ARRAY_DOUBLE_INDEX_SCALE;
    public static final int ARRAY_OBJECT_INDEX_SCALE;

    // Every array's base offset stays zero.
    static {
        theUnsafe = new Unsafe_Patch();
        theInternalUnsafe = jdk.internal.misc.Unsafe.getUnsafe();
        ADDRESS_SIZE = 8;
        ARRAY_BOOLEAN_INDEX_SCALE = ARRAY_BYTE_INDEX_SCALE = 1;
        ARRAY_SHORT_INDEX_SCALE = ARRAY_CHAR_INDEX_SCALE = 2;
        ARRAY_INT_INDEX_SCALE = ARRAY_FLOAT_INDEX_SCALE = ARRAY_OBJECT_INDEX_SCALE = 4;
        ARRAY_LONG_INDEX_SCALE = ARRAY_DOUBLE_INDEX_SCALE = 8;
    }

    private static void beforeMemoryAccess() {}

    /** Only the JDK may ask, and it uses the internal one. Programs read the field instead. */
    public static Unsafe_Patch getUnsafe() {
        throw new SecurityException("Unsafe");
    }

    public long objectFieldOffset(Field field) {
        return theInternalUnsafe.objectFieldOffset(outsideRecords(field));
    }

    public long staticFieldOffset(Field field) {
        return theInternalUnsafe.staticFieldOffset(outsideRecords(field));
    }

    public Object staticFieldBase(Field field) {
        return theInternalUnsafe.staticFieldBase(outsideRecords(field));
    }

    private static Field outsideRecords(Field field) {
        if (field.getDeclaringClass().isRecord()) {
            throw new UnsupportedOperationException("a record's field has no offset");
        }
        return field;
    }

    public int addressSize() {
        return ADDRESS_SIZE;
    }

    public int pageSize() {
        return 4096;
    }
}
