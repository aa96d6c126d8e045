package org.junit.runner.manipulation;

import org.junit.runner.Description_Patch;

/** Changes nothing. It lets the models name the jar's class, which they are compiled without. */
public class Filter_Patch {
    public static native Filter_Patch matchMethodDescription(Description_Patch test);

    public native void apply(Object runner);
}
