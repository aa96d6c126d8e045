package org.junit.runner.notification;

/** Changes nothing. It lets the models name the jar's class, which they are compiled without. */
public class Failure_Patch {
    public native Throwable getException();
}
