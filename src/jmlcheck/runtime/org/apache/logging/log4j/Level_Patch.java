package org.apache.logging.log4j;

/** Changes nothing. It lets the models name the jar's class. */
public final class Level_Patch {
    public static Level_Patch INFO;
    public static Level_Patch OFF;

    public native int intLevel();
}
