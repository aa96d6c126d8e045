package org.junit.jupiter.api;

import java.util.stream.Stream;

/** Changes nothing. It lets the models name the jar's class, which they are compiled without. */
public class DynamicContainer_Patch {
    public native Stream<?> getChildren();
}
