package jdk.internal.misc;

final class ScopedMemoryAccess_Patch {
    private static void registerNatives() {}
}
