package jdk.internal.ref;

import java.lang.ref.Cleaner;

/** The cleaner of the JDK's own classes, such as Timer. */
public final class CleanerFactory {
    private static final Cleaner SHARED = Cleaner.ofJdk();

    private CleanerFactory() {}

    public static Cleaner cleaner() {
        return SHARED;
    }
}
