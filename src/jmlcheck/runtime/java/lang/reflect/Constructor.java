package java.lang.reflect;

import jmlcheck.vm.Invoker;
import jmlcheck.vm.Members;
import jmlcheck.vm.Refusal;
import jmlcheck.vm.WithCaller;

/** Making an object through it is like {@code new}, with the same contracts and invariants. */
public final class Constructor<T> extends Executable {
    /** The subclass of which it makes an object, or null. */
    private final Class<?> made;

    /** For the models only. */
    public Constructor(int member) {
        this(member, null);
    }

    private Constructor(int member, Class<?> made) {
        super(member);
        this.made = made;
    }

    /** For the models only: an accessible one that runs on an object of a subclass. */
    public Constructor<T> making(Class<?> subclass) {
        if (!getDeclaringClass().isAssignableFrom(subclass)) {
            throw Refusal.of("running " + this + " on an object of " + subclass);
        }
        Constructor<T> other = new Constructor<>(member, subclass);
        other.setAccessible(true, Constructor.class);
        return other;
    }

    @Override
    Invoker invoker(Class<?> caller) {
        return made == null ? super.invoker(caller) : Members.constructorOn(member, made);
    }

    @Override
    @SuppressWarnings("unchecked")
    public TypeVariable<Constructor<T>>[] getTypeParameters() {
        return (TypeVariable<Constructor<T>>[]) Generics.variables(this);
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
        if (Modifier.isAbstract((made == null ? getDeclaringClass() : made).getModifiers())) {
            throw new InstantiationException();
        }
        return (T) call(null, arguments, caller);
    }

    @Override
    public int hashCode() {
        return getName().hashCode();
    }

    @Override
    String describe(boolean isGeneric) {
        return modifierPrefix(Modifier.constructorModifiers()) + variablePrefix(isGeneric)
                + getName() + parametersAndExceptions(isGeneric);
    }
}
