package jdk.internal.access;

import java.nio.NioAccess;
import java.util.CollectionAccess;

/** The JDK's back doors between packages. Those that are left out lead to the real machine. */
public class SharedSecrets {
    public static JavaLangAccess getJavaLangAccess() {
        return new LangAccess();
    }

    public static JavaNioAccess getJavaNioAccess() {
        return new NioAccess();
    }

    public static JavaUtilCollectionAccess getJavaUtilCollectionAccess() {
        return new CollectionAccess();
    }
}
