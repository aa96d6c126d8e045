package jmlcheck.vm;

import java.lang.reflect.Method;

/** Tells a model whether a call that it makes would run the user's code. */
public final class UsersMethods {
    private UsersMethods() {}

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
