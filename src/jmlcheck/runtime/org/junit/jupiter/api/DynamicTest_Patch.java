package org.junit.jupiter.api;

import org.junit.jupiter.api.function.Executable_Patch;

/** Changes nothing. It lets the models name the jar's class, which they are compiled without. */
public class DynamicTest_Patch {
    public native Executable_Patch getExecutable();
}
