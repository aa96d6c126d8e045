package org.junit.runner.notification;

/** Changes nothing. It lets the models name the jar's class, which they are compiled without. */
public class RunNotifier_Patch {
    public native void addListener(RunListener_Patch listener);
}
