package org.junit.runner;

import java.util.ArrayList;

/** Changes nothing. It lets the models name the jar's class, which they are compiled without. */
public class Description_Patch {
    public native ArrayList<Description_Patch> getChildren();

    public native String getClassName();

    public native String getMethodName();
}
