package java.lang.reflect;

import jmlcheck.vm.Invoker;
import jmlcheck.vm.Members;
import jmlcheck.vm.WithCaller;

/** A call through it is the call that compiled code would make, with the same contracts. */
public final class Method extends Executable {
    private static final int BRIDGE = 0x40;

    /** For the models only. */
    public Method(int member) {
        super(member);
    }

    @Override
    public Class<?> getDeclaringClass() {
        return Members.owner(member);
    }

    @Override
    public String getName() {
        return Members.name(member);
    }

    public Class<?> getReturnType() {
        return Members.type(member);
    }

    public AnnotatedType getAnnotatedReturnType() {
        return Generics.annotated(member, getGenericReturnType());
    }

    public Type getGenericReturnType() {
        return Members.memberSignature(member) == null ? getReturnType() : Generics.of(this).getReturnType();
    }

    @Override
    @SuppressWarnings("unchecked")
    public TypeVariable<Method>[] getTypeParameters() {
        return (TypeVariable<Method>[]) Generics.variables(this);
    }

    public boolean isBridge() {
        return (getModifiers() & BRIDGE) != 0;
    }

    public boolean isDefault() {
        int kind = getModifiers() & (Modifier.ABSTRACT | Modifier.PUBLIC | Modifier.STATIC);
        return kind == Modifier.PUBLIC && getDeclaringClass().isInterface();
    }

    public Object getDefaultValue() {
        Invoker value = Members.defaultValue(member);
        return value == null ? null : value.access(null);
    }

    @WithCaller
    public native Object invoke(Object receiver, Object... arguments)
            throws IllegalAccessException, InvocationTargetException;

    Object invoke(Object receiver, Object[] arguments, Class<?> caller)
            throws IllegalAccessException, InvocationTargetException {
        checkUse(receiver, caller);
        return call(receiver, arguments, caller);
    }

    @Override
    public int hashCode() {
        return getDeclaringClass().getName().hashCode() ^ getName().hashCode();
    }

    @Override
    String describe(boolean isGeneric) {
        int access = Modifier.PUBLIC | Modifier.PROTECTED | Modifier.PRIVATE;
        return modifierPrefix(access) + (isDefault() ? "default " : "")
                + modifierPrefix(Modifier.methodModifiers() & ~access) + variablePrefix(isGeneric)
                + (isGeneric ? getGenericReturnType() : getReturnType()).getTypeName() + " "
                + getDeclaringClass().getTypeName() + "." + getName()
                + parametersAndExceptions(isGeneric);
    }
}
