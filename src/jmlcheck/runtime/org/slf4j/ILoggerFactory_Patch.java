package org.slf4j;

/** Changes nothing. It lets the models name the jar's interface. */
public interface ILoggerFactory_Patch {}
