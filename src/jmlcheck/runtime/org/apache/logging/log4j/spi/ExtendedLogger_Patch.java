package org.apache.logging.log4j.spi;

import org.apache.logging.log4j.Logger_Patch;

/** Changes nothing. It lets the models name the jar's interface. */
public interface ExtendedLogger_Patch extends Logger_Patch {}
