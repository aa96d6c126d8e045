package org.apache.logging.log4j;

import jmlcheck.vm.Log;
import org.apache.logging.log4j.message.MessageFactory_Patch;
import org.apache.logging.log4j.message.Message_Patch;
import org.apache.logging.log4j.spi.AbstractLogger_Patch;

/** Prints from INFO up. */
final class PrintingLogger extends AbstractLogger_Patch {
    private final Level_Patch threshold = Level_Patch.INFO;

    PrintingLogger(String name, MessageFactory_Patch factory) {
        super(name, factory);
    }

    public Level_Patch getLevel() {
        Log.noteConfiguration();
        return threshold;
    }

    @Override
    public void logMessage(
            String caller, Level_Patch level, Marker_Patch marker, Message_Patch message, Throwable thrown) {
        Log.print(level.toString(), message.getFormattedMessage(), thrown);
    }

    @Override
    public boolean isEnabled(Level_Patch level) {
        return level.intLevel() <= getLevel().intLevel();
    }

    public boolean isEnabled(Level_Patch level, Marker_Patch marker, Message_Patch message, Throwable thrown) {
        return isEnabled(level);
    }

    public boolean isEnabled(Level_Patch level, Marker_Patch marker, CharSequence message, Throwable thrown) {
        return isEnabled(level);
    }

    public boolean isEnabled(Level_Patch level, Marker_Patch marker, Object message, Throwable thrown) {
        return isEnabled(level);
    }

    public boolean isEnabled(Level_Patch level, Marker_Patch marker, String message, Throwable thrown) {
        return isEnabled(level);
    }

    public boolean isEnabled(Level_Patch level, Marker_Patch marker, String message) {
        return isEnabled(level);
    }

    public boolean isEnabled(Level_Patch level, Marker_Patch marker, String pattern, Object... arguments) {
        return isEnabled(level);
    }

    public boolean isEnabled(Level_Patch level, Marker_Patch marker, String pattern, Object p0) {
        return isEnabled(level);
    }

    public boolean isEnabled(Level_Patch level, Marker_Patch marker, String pattern, Object p0, Object p1) {
        return isEnabled(level);
    }

    public boolean isEnabled(Level_Patch level, Marker_Patch marker, String pattern, Object p0, Object p1, Object p2) {
        return isEnabled(level);
    }

    public boolean isEnabled(
            Level_Patch level, Marker_Patch marker, String pattern, Object p0, Object p1, Object p2, Object p3) {
        return isEnabled(level);
    }

    public boolean isEnabled(
            Level_Patch level, Marker_Patch marker, String pattern, Object p0, Object p1, Object p2, Object p3,
            Object p4) {
        return isEnabled(level);
    }

    public boolean isEnabled(
            Level_Patch level, Marker_Patch marker, String pattern, Object p0, Object p1, Object p2, Object p3,
            Object p4, Object p5) {
        return isEnabled(level);
    }

    public boolean isEnabled(
            Level_Patch level, Marker_Patch marker, String pattern, Object p0, Object p1, Object p2, Object p3,
            Object p4, Object p5, Object p6) {
        return isEnabled(level);
    }

    public boolean isEnabled(
            Level_Patch level, Marker_Patch marker, String pattern, Object p0, Object p1, Object p2, Object p3,
            Object p4, Object p5, Object p6, Object p7) {
        return isEnabled(level);
    }

    public boolean isEnabled(
            Level_Patch level, Marker_Patch marker, String pattern, Object p0, Object p1, Object p2, Object p3,
            Object p4, Object p5, Object p6, Object p7, Object p8) {
        return isEnabled(level);
    }

    public boolean isEnabled(
            Level_Patch level, Marker_Patch marker, String pattern, Object p0, Object p1, Object p2, Object p3,
            Object p4, Object p5, Object p6, Object p7, Object p8, Object p9) {
        return isEnabled(level);
    }
}
