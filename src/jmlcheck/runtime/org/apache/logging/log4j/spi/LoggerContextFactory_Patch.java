package org.apache.logging.log4j.spi;

/** Changes nothing. It lets the models name the jar's interface. */
public interface LoggerContextFactory_Patch {}
