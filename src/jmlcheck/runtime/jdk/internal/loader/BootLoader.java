package jdk.internal.loader;

/** A JVM that was given no boot class path. */
public class BootLoader {
    public static boolean hasClassPath() {
        return false;
    }
}
