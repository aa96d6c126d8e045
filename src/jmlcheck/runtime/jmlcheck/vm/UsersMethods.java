package jmlcheck.vm;

import java.lang.reflect.Method;

/** Tells a model whether a call that it makes would run the user's code. */
public final class UsersMethods {
    private UsersMethods() {}

    /** Whether a class of the user's declares this method for the object, whatever its access. */
    public static boolean overrides(Object object, String name, Class<?>... parameters) {
        for (Class<?> type = object.getClass(); !Host.isJdkClass(type); type = type.getSuperclass()) {
            try {
                type.getDeclaredMethod(name, parameters);
                return true;
            } catch (NoSuchMethodException absent) {
                // A superclass may declare it.
            }
        }
        return false;
    }

    /** The object's public method with this name and no parameters, or null if that is the JDK's. */
    public static Method find(Object object, String name) {
        if (object == null || Host.isJdkClass(object.getClass())) {
            return null;
        }
        try {
            Method method = object.getClass().getMethod(name);
            return Host.isJdkClass(method.getDeclaringClass()) ? null : method;
        } catch (NoSuchMethodException absent) {
            return null;
        }
    }
}
