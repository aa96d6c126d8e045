package org.junit.jupiter.api.parallel;

/** Changes nothing. It lets the models name the jar's class, which they are compiled without. */
public class ExecutionMode_Patch {
    public static native ExecutionMode_Patch valueOf(String name);
}
