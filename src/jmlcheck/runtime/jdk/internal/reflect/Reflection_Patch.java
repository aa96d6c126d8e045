package jdk.internal.reflect;

import jmlcheck.vm.Refusal;

final class Reflection_Patch {
    public static Class<?> getCallerClass() {
        throw Refusal.of("reflection, which this call needs (Reflection.getCallerClass),");
    }
}
