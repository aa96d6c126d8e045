package jdk.internal.vm;

/** Newer JDKs list a pool's threads here for thread dumps, which a checked program cannot take. */
public class SharedThreadContainer {
    private static final SharedThreadContainer ONLY = new SharedThreadContainer();

    public static SharedThreadContainer create(String name) {
        return ONLY;
    }

    public void start(Thread thread) {
        thread.start();
    }

    public void close() {}
}
