package org.apache.logging.log4j.message;

/** Changes nothing. It lets the models name the jar's interface. */
public interface MessageFactory_Patch {}
