package org.slf4j;

/** Changes nothing. It lets the models name the jar's interface, which they are compiled without. */
public interface Logger_Patch {}
