package org.junit.runners.model;

/** Changes nothing. It lets the models name the jar's class, which they are compiled without. */
public class Statement_Patch {
    public native void evaluate() throws Throwable;
}
