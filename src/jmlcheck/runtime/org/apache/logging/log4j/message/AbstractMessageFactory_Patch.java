package org.apache.logging.log4j.message;

/** Changes nothing. It lets the models name the jar's class. */
public abstract class AbstractMessageFactory_Patch implements MessageFactory2_Patch {}
