package jdk.internal.reflect;

import java.lang.reflect.Callers;

final class Reflection_Patch {
    public static Class<?> getCallerClass() {
        return Callers.outside(2);
    }
}
