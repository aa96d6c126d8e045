package java.lang;

import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import jmlcheck.vm.Host;
import jmlcheck.vm.Members;
import jmlcheck.vm.Refusal;
import jmlcheck.vm.Vm;

/** Names and the type hierarchy. There is no reflection on members, and no class loading. */
public final class Class<T> implements Serializable, Type {
    private static final int ENUM_MODIFIER = 0x4000;

    private Class() {}

    @SuppressWarnings("unchecked")
    static <P> Class<P> getPrimitiveClass(String name) {
        return (Class<P>) Host.primitiveClass(name);
    }

    /** The translator checks the user's assertions whatever this says. The JDK's stay off. */
    public boolean desiredAssertionStatus() {
        return false;
    }

    public String getName() {
        return Host.binaryName(this);
    }

    public String getSimpleName() {
        return Host.simpleName(this);
    }

    public String getCanonicalName() {
        return Host.canonicalName(this);
    }

    @Override
    public String getTypeName() {
        return isArray() ? getComponentType().getTypeName().concat("[]") : getName();
    }

    public String getPackageName() {
        if (isArray()) {
            return getComponentType().getPackageName();
        }
        String name = getName();
        return isPrimitive() ? "java.lang" : name.substring(0, Math.max(0, name.lastIndexOf('.')));
    }

    public String descriptorString() {
        return Host.descriptor(this);
    }

    @Override
    public String toString() {
        return isPrimitive() ? getName() : (isInterface() ? "interface " : "class ") + getName();
    }

    /** Null stands for the loader of the JDK's own classes. There is no other. */
    public ClassLoader getClassLoader() {
        if (!Host.isJdkClass(this)) {
            throw Refusal.of("using a class loader (Class.getClassLoader)");
        }
        return null;
    }

    public int getModifiers() {
        return Host.modifiers(this);
    }

    public boolean isPrimitive() {
        return Host.isPrimitive(this);
    }

    public boolean isArray() {
        return Host.componentType(this) != null;
    }

    public boolean isInterface() {
        return (getModifiers() & Modifier.INTERFACE) != 0;
    }

    public boolean isEnum() {
        return (getModifiers() & ENUM_MODIFIER) != 0 && Host.superclass(this) == Enum.class;
    }

    public boolean isRecord() {
        return Host.superclass(this) == Record.class;
    }

    public boolean isAnonymousClass() {
        return getSimpleName().isEmpty();
    }

    @SuppressWarnings("unchecked")
    public Class<? super T> getSuperclass() {
        return (Class<? super T>) Host.superclass(this);
    }

    public Class<?>[] getInterfaces() {
        Class<?>[] interfaces = new Class<?>[Host.interfaceCount(this)];
        for (int i = 0; i < interfaces.length; i++) {
            interfaces[i] = Host.interfaceAt(this, i);
        }
        return interfaces;
    }

    public Class<?> getComponentType() {
        return Host.componentType(this);
    }

    public Class<?> componentType() {
        return Host.componentType(this);
    }

    public Class<?> arrayType() {
        return java.lang.reflect.Array.newInstance(this, 0).getClass();
    }

    public boolean isInstance(Object object) {
        return object != null && Host.isAssignable(object.getClass(), this);
    }

    public boolean isAssignableFrom(Class<?> other) {
        if (other == null) {
            throw new NullPointerException();
        }
        return Host.isAssignable(other, this);
    }

    @SuppressWarnings("unchecked")
    public T cast(Object object) {
        if (object != null && !isInstance(object)) {
            throw new ClassCastException(
                    "Cannot cast " + object.getClass().getName() + " to " + getName());
        }
        return (T) object;
    }

    @SuppressWarnings("unchecked")
    public <U> Class<? extends U> asSubclass(Class<U> other) {
        if (!other.isAssignableFrom(this)) {
            throw new ClassCastException(toString());
        }
        return (Class<? extends U>) this;
    }

    @SuppressWarnings("unchecked")
    public T[] getEnumConstants() {
        return isEnum() ? (T[]) Vm.enumValues(this) : null;
    }

    public Field[] getDeclaredFields() {
        int[] members = Members.fields(this);
        Field[] fields = new Field[members.length];
        for (int i = 0; i < fields.length; i++) {
            fields[i] = new Field(members[i]);
        }
        return fields;
    }

    public Field getDeclaredField(String name) throws NoSuchFieldException {
        for (int member : Members.fields(this)) {
            if (name.equals(Members.name(member))) {
                return new Field(member);
            }
        }
        throw new NoSuchFieldException(name);
    }
}
