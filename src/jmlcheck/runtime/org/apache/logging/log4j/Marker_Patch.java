package org.apache.logging.log4j;

/** Changes nothing. It lets the models name the jar's interface. */
public interface Marker_Patch {}
