package org.slf4j.helpers;

import org.slf4j.IMarkerFactory_Patch;

/** Changes nothing. It lets the models name the jar's class. */
public class BasicMarkerFactory_Patch implements IMarkerFactory_Patch {}
