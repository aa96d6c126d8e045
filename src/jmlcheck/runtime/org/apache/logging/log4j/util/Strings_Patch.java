package org.apache.logging.log4j.util;

/** The real initialiser reads all of Log4j's settings, only to find the line separator. */
final class Strings_Patch {
    public static final String LINE_SEPARATOR = System.lineSeparator();
    public static final String[] EMPTY_ARRAY = {};
    // The name differs between releases.
    private static final ThreadLocal<StringBuilder> tempStr = new Builders();
    private static final ThreadLocal<StringBuilder> FORMAT_BUFFER_REF = tempStr;
}
