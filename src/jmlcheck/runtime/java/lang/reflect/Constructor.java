package java.lang.reflect;

import jmlcheck.vm.Members;
import jmlcheck.vm.WithCaller;

/** Making an object through it is like {@code new}, with the same contracts and invariants. */
public final class Constructor<T> extends Executable {
    /** For the models only. */
    public Constructor(int member) {
        super(member);
    }

    @Override
    @SuppressWarnings("unchecked")
    public Class<T> getDeclaringClass() {
        return (Class<T>) Members.owner(member);
    }

    @Override
    public String getName() {
        return getDeclaringClass().getName();
    }

    @Override
    boolean needsReceiver() {
        return false;
    }

    @WithCaller
    public native T newInstance(Object... arguments)
            throws InstantiationException, IllegalAccessException, InvocationTargetException;

    /** For the models only. */
    @SuppressWarnings("unchecked")
    public T newInstance(Object[] arguments, Class<?> caller)
            throws InstantiationException, IllegalAccessException, InvocationTargetException {
        checkUse(null, caller);
        if (Enum.class.isAssignableFrom(getDeclaringClass())) {
            throw new IllegalArgumentException("Cannot reflectively create enum objects");
        }
        if (Modifier.isAbstract(getDeclaringClass().getModifiers())) {
            throw new InstantiationException();
        }
        return (T) call(null, arguments, caller);
    }

    @Override
    public int hashCode() {
        return getName().hashCode();
    }

    @Override
    public String toString() {
        return modifierPrefix(Modifier.constructorModifiers()) + getName()
                + parametersAndExceptions();
    }
}
