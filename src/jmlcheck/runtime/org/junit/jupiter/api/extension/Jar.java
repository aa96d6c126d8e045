package org.junit.jupiter.api.extension;

import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import jmlcheck.vm.Members;
import jmlcheck.vm.Refusal;
import org.junit.platform.commons.support.AnnotationSupport_Patch;

/** Reflection, for the test's own methods and for what only some versions of JUnit have. */
final class Jar {
    private Jar() {}

    /** A class of org.junit.jupiter.api, or null if this version lacks it. */
    static Class<?> api(String name) {
        return Members.forName("org.junit.jupiter.api.".concat(name));
    }

    /** By the simple name of a type in this package. */
    static boolean is(Object object, String type) {
        Class<?> found = api("extension.".concat(type));
        return found != null && found.isInstance(object);
    }

    static boolean isAtLeast5_11() {
        return api("AutoClose") != null;
    }

    static boolean isAtLeast5_13() {
        return api("ClassTemplate") != null;
    }

    /** An element of one of the API's annotations, or null if the annotation is not there. */
    static Object element(AnnotatedElement on, String annotation, String name) {
        Class<?> type = api(annotation);
        Object found = type == null ? null : AnnotationSupport_Patch.findAnnotation(on, type).orElse(null);
        return found == null ? null : call(type, name, found);
    }

    /** Null if the type declares no such method. */
    static Method method(Class<?> type, String name, int parameters) {
        for (Method each : type.getDeclaredMethods()) {
            if (each.getName().equals(name) && each.getParameterCount() == parameters) {
                return each;
            }
        }
        return null;
    }

    static Object call(Class<?> type, String name, Object receiver, Object... arguments) {
        Method found = method(type, name, arguments.length);
        if (found == null) {
            throw Refusal.of("a version of JUnit without " + type.getSimpleName() + "." + name);
        }
        return invoke(found, receiver, arguments);
    }

    /** What the method or constructor throws comes out as it is. */
    static Object invoke(java.lang.reflect.Executable code, Object receiver, Object... arguments) {
        try {
            code.setAccessible(true);
            return code instanceof Method method
                    ? method.invoke(receiver, arguments)
                    : ((Constructor<?>) code).newInstance(arguments);
        } catch (InvocationTargetException thrown) {
            throw rethrow(thrown.getCause());
        } catch (ReflectiveOperationException thrown) {
            throw rethrow(thrown);
        }
    }

    static Object make(Class<?> type) {
        try {
            return invoke(type.getDeclaredConstructor(), null);
        } catch (NoSuchMethodException thrown) {
            throw rethrow(thrown);
        }
    }

    @SuppressWarnings("unchecked")
    static <T extends Throwable> RuntimeException rethrow(Throwable thrown) throws T {
        throw (T) thrown;
    }
}
