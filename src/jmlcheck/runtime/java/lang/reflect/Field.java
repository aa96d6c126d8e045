package java.lang.reflect;

import jmlcheck.vm.Members;
import jmlcheck.vm.Refusal;
import jmlcheck.vm.WithCaller;

/** Each get or set is the access that compiled code would make. */
public final class Field extends AccessibleObject implements Member {
    private static final int SYNTHETIC = 0x1000;
    private static final int ENUM = 0x4000;

    /** For the models only. */
    public Field(int member) {
        super(member);
    }

    /** For the models only: the field's slot in an instance, or in {@link #staticBase}. */
    public int slot() {
        int slot = Members.slot(getDeclaringClass(), getName());
        if (slot < 0) {
            throw Refusal.of("the field " + this);
        }
        return slot;
    }

    /** For the models only: initialises the class, and gives the holder of its static fields. */
    public Object staticBase() {
        Members.initialiser(getDeclaringClass()).access(null);
        return Members.statics(getDeclaringClass());
    }

    @Override
    public Class<?> getDeclaringClass() {
        return Members.owner(member);
    }

    @Override
    public String getName() {
        return Members.name(member);
    }

    @Override
    public int getModifiers() {
        return Members.modifiers(member);
    }

    @Override
    public boolean isSynthetic() {
        return (getModifiers() & SYNTHETIC) != 0;
    }

    public boolean isEnumConstant() {
        return (getModifiers() & ENUM) != 0;
    }

    public Class<?> getType() {
        return Members.type(member);
    }

    public AnnotatedType getAnnotatedType() {
        return Generics.annotated(member, getGenericType());
    }

    public Type getGenericType() {
        return Generics.typeOf(member);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Field field && field.member == member;
    }

    @Override
    public int hashCode() {
        return getDeclaringClass().getName().hashCode() ^ getName().hashCode();
    }

    @Override
    public String toString() {
        return describe(getType());
    }

    public String toGenericString() {
        return describe(getGenericType());
    }

    private String describe(Type type) {
        return modifierPrefix(Modifier.fieldModifiers()) + type.getTypeName() + " "
                + getDeclaringClass().getTypeName() + "." + getName();
    }

    @WithCaller
    public native Object get(Object from) throws IllegalAccessException;

    Object get(Object from, Class<?> caller) throws IllegalAccessException {
        checkUse(from, caller);
        return Members.getter(member).access(from);
    }

    @WithCaller
    public native void set(Object in, Object value) throws IllegalAccessException;

    void set(Object in, Object value, Class<?> caller) throws IllegalAccessException {
        checkUse(in, caller);
        if (Modifier.isFinal(getModifiers()) && !mayChangeFinal()) {
            Members.initialiser(getDeclaringClass()).access(null);
            throw new IllegalAccessException(this + " cannot be set");
        }
        Members.setter(member).access(in, new Object[] {Boxes.convert(value, getType())});
    }

    /** For the models only. Once a shared object's final field changes, the kernel makes its reads actions. */
    public boolean mayChangeFinal() {
        Class<?> owner = getDeclaringClass();
        return needsReceiver() && isAccessible() && !owner.isRecord() && !owner.isHidden();
    }

    private Object getAs(Class<?> type, Object from, Class<?> caller)
            throws IllegalAccessException {
        Object value = get(from, caller);
        requirePrimitive();
        return Boxes.convert(value, type);
    }

    private void setPrimitive(Object in, Object value, Class<?> caller)
            throws IllegalAccessException {
        checkUse(in, caller);
        requirePrimitive();
        set(in, value, caller);
    }

    private void requirePrimitive() {
        if (!getType().isPrimitive()) {
            throw new IllegalArgumentException(this + " does not hold a primitive");
        }
    }

    @WithCaller
    public native boolean getBoolean(Object from) throws IllegalAccessException;

    boolean getBoolean(Object from, Class<?> caller) throws IllegalAccessException {
        return (Boolean) getAs(boolean.class, from, caller);
    }

    @WithCaller
    public native void setBoolean(Object in, boolean value) throws IllegalAccessException;

    void setBoolean(Object in, boolean value, Class<?> caller) throws IllegalAccessException {
        setPrimitive(in, value, caller);
    }

    @WithCaller
    public native byte getByte(Object from) throws IllegalAccessException;

    byte getByte(Object from, Class<?> caller) throws IllegalAccessException {
        return (Byte) getAs(byte.class, from, caller);
    }

    @WithCaller
    public native void setByte(Object in, byte value) throws IllegalAccessException;

    void setByte(Object in, byte value, Class<?> caller) throws IllegalAccessException {
        setPrimitive(in, value, caller);
    }

    @WithCaller
    public native char getChar(Object from) throws IllegalAccessException;

    char getChar(Object from, Class<?> caller) throws IllegalAccessException {
        return (Character) getAs(char.class, from, caller);
    }

    @WithCaller
    public native void setChar(Object in, char value) throws IllegalAccessException;

    void setChar(Object in, char value, Class<?> caller) throws IllegalAccessException {
        setPrimitive(in, value, caller);
    }

    @WithCaller
    public native short getShort(Object from) throws IllegalAccessException;

    short getShort(Object from, Class<?> caller) throws IllegalAccessException {
        return (Short) getAs(short.class, from, caller);
    }

    @WithCaller
    public native void setShort(Object in, short value) throws IllegalAccessException;

    void setShort(Object in, short value, Class<?> caller) throws IllegalAccessException {
        setPrimitive(in, value, caller);
    }

    @WithCaller
    public native int getInt(Object from) throws IllegalAccessException;

    int getInt(Object from, Class<?> caller) throws IllegalAccessException {
        return (Integer) getAs(int.class, from, caller);
    }

    @WithCaller
    public native void setInt(Object in, int value) throws IllegalAccessException;

    void setInt(Object in, int value, Class<?> caller) throws IllegalAccessException {
        setPrimitive(in, value, caller);
    }

    @WithCaller
    public native long getLong(Object from) throws IllegalAccessException;

    long getLong(Object from, Class<?> caller) throws IllegalAccessException {
        return (Long) getAs(long.class, from, caller);
    }

    @WithCaller
    public native void setLong(Object in, long value) throws IllegalAccessException;

    void setLong(Object in, long value, Class<?> caller) throws IllegalAccessException {
        setPrimitive(in, value, caller);
    }

    @WithCaller
    public native float getFloat(Object from) throws IllegalAccessException;

    float getFloat(Object from, Class<?> caller) throws IllegalAccessException {
        return (Float) getAs(float.class, from, caller);
    }

    @WithCaller
    public native void setFloat(Object in, float value) throws IllegalAccessException;

    void setFloat(Object in, float value, Class<?> caller) throws IllegalAccessException {
        setPrimitive(in, value, caller);
    }

    @WithCaller
    public native double getDouble(Object from) throws IllegalAccessException;

    double getDouble(Object from, Class<?> caller) throws IllegalAccessException {
        return (Double) getAs(double.class, from, caller);
    }

    @WithCaller
    public native void setDouble(Object in, double value) throws IllegalAccessException;

    void setDouble(Object in, double value, Class<?> caller) throws IllegalAccessException {
        setPrimitive(in, value, caller);
    }
}
