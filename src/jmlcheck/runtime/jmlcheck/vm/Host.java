package jmlcheck.vm;

/** Pure functions that the checker computes outside the program, in translator/jvm/host.py. */
public final class Host {
    private Host() {}

    public static native int argumentCount();

    /** Not a String, since each one that the host returns is in the pool. */
    public static native char[] argument(int index);

    public static native boolean fixedEnvironment();

    public static native boolean eagerTimeouts();

    /** Whether the sources have a synchronized method or block. */
    public static native boolean usesMonitors();

    public static native String intern(String text);

    public static native Class<?> primitiveClass(String name);

    public static native boolean isAssignable(Class<?> source, Class<?> target);

    public static native boolean hasClass(String internalName);

    public static native boolean isPrimitive(Class<?> type);

    public static native boolean isJdkClass(Class<?> type);

    public static native boolean isInConcurrentPackage(Class<?> type);

    /** A frame's class, method, file and line, or nothing if a JVM would have no such frame. */
    public static native String[] traceElement(String function, String file, int line);

    public static native String descriptor(Class<?> type);

    public static native String binaryName(Class<?> type);

    public static native String simpleName(Class<?> type);

    public static native String canonicalName(Class<?> type);

    public static native int modifiers(Class<?> type);

    public static native Class<?> superclass(Class<?> type);

    public static native int interfaceCount(Class<?> type);

    public static native Class<?> interfaceAt(Class<?> type, int index);

    public static native Class<?> componentType(Class<?> type);

    public static native Class<?> arrayType(Class<?> component);

    /** An entry of one of the JDK's bundles of locale data, or null. The array must not be changed. */
    public static native String[] bundleStrings(String bundle, String key);

    public static native String bundleString(String bundle, String key);

    public static native String[] zoneIds();

    /** As the JDK's time-zone database has them, or null. */
    public static native byte[] zoneRules(String zoneId);

    /** X must not be negative. */
    public static native double sqrt(double x);
}
