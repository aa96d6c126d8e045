package org.junit.runner.notification;

/** Changes nothing. It lets the models name the jar's class, which they are compiled without. */
public class RunListener_Patch {}
