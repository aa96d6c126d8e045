package org.slf4j;

import jmlcheck.vm.Log;
import jmlcheck.vm.Placeholders;
import org.slf4j.helpers.MarkerIgnoringBase_Patch;

/** Prints from INFO up, as slf4j-simple does. */
final class PrintingLogger extends MarkerIgnoringBase_Patch {
    private final String loggerName;

    PrintingLogger(String name) {
        loggerName = name;
    }

    public String getName() {
        return loggerName;
    }

    private static boolean isEnabled(int severity) {
        Log.noteConfiguration();
        return severity >= Log.INFO;
    }

    private static void print(int severity, String level, String message, Throwable thrown) {
        if (isEnabled(severity)) {
            Log.print(level, message, thrown);
        }
    }

    private static void format(int severity, String level, String pattern, Object... arguments) {
        if (isEnabled(severity)) {
            Log.print(level, Placeholders.fill(pattern, arguments), Placeholders.thrown(arguments));
        }
    }

    public boolean isTraceEnabled() {
        return isEnabled(Log.TRACE);
    }

    public void trace(String message) {
        print(Log.TRACE, "TRACE", message, null);
    }

    public void trace(String message, Throwable thrown) {
        print(Log.TRACE, "TRACE", message, thrown);
    }

    public void trace(String pattern, Object argument) {
        format(Log.TRACE, "TRACE", pattern, argument);
    }

    public void trace(String pattern, Object first, Object second) {
        format(Log.TRACE, "TRACE", pattern, first, second);
    }

    public void trace(String pattern, Object... arguments) {
        format(Log.TRACE, "TRACE", pattern, arguments);
    }

    public boolean isDebugEnabled() {
        return isEnabled(Log.DEBUG);
    }

    public void debug(String message) {
        print(Log.DEBUG, "DEBUG", message, null);
    }

    public void debug(String message, Throwable thrown) {
        print(Log.DEBUG, "DEBUG", message, thrown);
    }

    public void debug(String pattern, Object argument) {
        format(Log.DEBUG, "DEBUG", pattern, argument);
    }

    public void debug(String pattern, Object first, Object second) {
        format(Log.DEBUG, "DEBUG", pattern, first, second);
    }

    public void debug(String pattern, Object... arguments) {
        format(Log.DEBUG, "DEBUG", pattern, arguments);
    }

    public boolean isInfoEnabled() {
        return isEnabled(Log.INFO);
    }

    public void info(String message) {
        print(Log.INFO, "INFO", message, null);
    }

    public void info(String message, Throwable thrown) {
        print(Log.INFO, "INFO", message, thrown);
    }

    public void info(String pattern, Object argument) {
        format(Log.INFO, "INFO", pattern, argument);
    }

    public void info(String pattern, Object first, Object second) {
        format(Log.INFO, "INFO", pattern, first, second);
    }

    public void info(String pattern, Object... arguments) {
        format(Log.INFO, "INFO", pattern, arguments);
    }

    public boolean isWarnEnabled() {
        return isEnabled(Log.WARNING);
    }

    public void warn(String message) {
        print(Log.WARNING, "WARN", message, null);
    }

    public void warn(String message, Throwable thrown) {
        print(Log.WARNING, "WARN", message, thrown);
    }

    public void warn(String pattern, Object argument) {
        format(Log.WARNING, "WARN", pattern, argument);
    }

    public void warn(String pattern, Object first, Object second) {
        format(Log.WARNING, "WARN", pattern, first, second);
    }

    public void warn(String pattern, Object... arguments) {
        format(Log.WARNING, "WARN", pattern, arguments);
    }

    public boolean isErrorEnabled() {
        return isEnabled(Log.ERROR);
    }

    public void error(String message) {
        print(Log.ERROR, "ERROR", message, null);
    }

    public void error(String message, Throwable thrown) {
        print(Log.ERROR, "ERROR", message, thrown);
    }

    public void error(String pattern, Object argument) {
        format(Log.ERROR, "ERROR", pattern, argument);
    }

    public void error(String pattern, Object first, Object second) {
        format(Log.ERROR, "ERROR", pattern, first, second);
    }

    public void error(String pattern, Object... arguments) {
        format(Log.ERROR, "ERROR", pattern, arguments);
    }
}
