package org.junit.jupiter.params.shadow.com.univocity.parsers.common.input;

/** Changes nothing. It lets the models name the jar's interface, which they are compiled without. */
public interface CharInputReader_Patch {}
