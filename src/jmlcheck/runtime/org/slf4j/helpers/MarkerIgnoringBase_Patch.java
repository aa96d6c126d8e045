package org.slf4j.helpers;

import org.slf4j.Logger_Patch;

/** Changes nothing. The real class, in SLF4J 1.7 and 2, supplies the methods that take a marker. */
public abstract class MarkerIgnoringBase_Patch implements Logger_Patch {}
