package jmlcheck.vm;

/**
 * The files of the class path and of the JDK, from translator/synthetic/resources.py. A jar or a
 * folder is known by its position. The arrays are constants, so they must never be written.
 */
public final class Resources {
    private Resources() {}

    /** Of the jars and folders that have the name, in order. The sources are at -1. */
    public static native int[] positions(String name);

    public static native boolean isFolder(String name);

    /** Why it cannot be read, as the end of a sentence; or null. */
    public static native String refusal(int position, String name);

    /** Null if there is no such file. */
    public static native byte[] content(int position, String name);

    /** What a jar's manifest says of the package, or null. */
    public static native String header(String packageName, String key);

    /** The module of the JDK that has the file, or null. */
    public static native String jdkModule(String name);

    public static native byte[] jdkContent(String name);

    /** Whether the module exports the package to all others. */
    public static native boolean jdkExports(String module, String packageName);

    public static native boolean jdkProvides(Class<?> service);
}
