package jdk.internal.reflect;

import java.io.Serializable;
import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.security.PrivilegedAction;

/** What sun.reflect.ReflectionFactory needs to make an object without its own constructors. */
public class ReflectionFactory {
    public static final class GetReflectionFactoryAction
            implements PrivilegedAction<ReflectionFactory> {
        @Override
        public ReflectionFactory run() {
            return getReflectionFactory();
        }
    }

    public static ReflectionFactory getReflectionFactory() {
        return new ReflectionFactory();
    }

    public final Constructor<?> newConstructorForSerialization(Class<?> type, Constructor<?> run) {
        return run.making(type);
    }

    /** That of the first superclass that is not serializable, or null if the class may not call it. */
    public final Constructor<?> newConstructorForSerialization(Class<?> type) {
        Class<?> base = type;
        while (base != null && Serializable.class.isAssignableFrom(base)) {
            base = base.getSuperclass();
        }
        try {
            Constructor<?> run = base == null ? null : base.getDeclaredConstructor();
            return run != null && mayCall(type, run) ? run.making(type) : null;
        } catch (NoSuchMethodException missing) {
            return null;
        }
    }

    private static boolean mayCall(Class<?> type, Constructor<?> run) {
        return (run.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0
                || !Modifier.isPrivate(run.getModifiers())
                        && type.getPackageName().equals(run.getDeclaringClass().getPackageName());
    }
}
