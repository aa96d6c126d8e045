package java.lang.invoke;

import jmlcheck.vm.Refusal;

final class MethodHandles_Patch {
    // The real initialiser would fail first, with a message that says less.
    static {}

    public static MethodHandles.Lookup lookup() {
        throw Refusal.of("using a VarHandle or MethodHandle (MethodHandles.lookup)");
    }

    public static VarHandle arrayElementVarHandle(Class<?> arrayType) {
        throw Refusal.of("using a VarHandle (MethodHandles.arrayElementVarHandle)");
    }
}
