package org.slf4j.spi;

/** Changes nothing. It lets the models name the jar's interface. */
public interface MDCAdapter_Patch {}
