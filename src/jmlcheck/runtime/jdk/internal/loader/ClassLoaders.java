package jdk.internal.loader;

public class ClassLoaders {
    public static ClassLoader platformClassLoader() {
        return ClassLoader.getPlatformClassLoader();
    }

    public static ClassLoader appClassLoader() {
        return ClassLoader.getSystemClassLoader();
    }
}
