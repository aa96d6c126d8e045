package jdk.internal.misc;

/** A JVM that has finished starting, and was given no options. */
public class VM {
    public static boolean isBooted() {
        return true;
    }

    public static boolean isModuleSystemInited() {
        return true;
    }

    public static boolean isSystemDomainLoader(ClassLoader loader) {
        return loader == null;
    }

    public static boolean isDirectMemoryPageAligned() {
        return false;
    }

    public static String getSavedProperty(String key) {
        return null;
    }
}
