package org.junit.jupiter.api;

/** Changes nothing. It lets the models name the jar's class, which they are compiled without. */
public class DynamicNode_Patch {
    public native String getDisplayName();
}
