package jmlcheck.vm;

/** What translator/lowering/missing.py knows of the exception handlers outside the JDK. */
final class Handlers {
    private Handlers() {}

    static native boolean catchesMissingClass(String className, String method, String user);
}
