package org.apache.logging.log4j.message;

import java.util.IllegalFormatException;

/** Does without the status logger, whose configuration is read from files. */
public class StringFormattedMessage_Patch implements Message_Patch {
    static {}

    public StringFormattedMessage_Patch(String pattern, Object... arguments) {}

    @Override
    public native String getFormattedMessage();

    protected String formatMessage(String pattern, Object... arguments) {
        try {
            return String.format(pattern, arguments);
        } catch (IllegalFormatException wrong) {
            return pattern;
        }
    }
}
