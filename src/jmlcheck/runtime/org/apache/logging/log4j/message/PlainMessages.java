package org.apache.logging.log4j.message;

import jmlcheck.vm.Placeholders;

/** The jar's own factories keep buffers in each thread, and read their settings from files. */
public final class PlainMessages extends AbstractMessageFactory_Patch {
    private record Filled(String getFormat, Object[] getParameters) implements Message_Patch {
        @Override
        public String getFormattedMessage() {
            return Placeholders.fill(getFormat, getParameters);
        }

        public Throwable getThrowable() {
            return Placeholders.thrown(getParameters);
        }
    }

    private final boolean usesPrintf;

    public PlainMessages(boolean usesPrintf) {
        this.usesPrintf = usesPrintf;
    }

    public Message_Patch newMessage(String pattern, Object... arguments) {
        return usesPrintf ? new StringFormattedMessage_Patch(pattern, arguments) : new Filled(pattern, arguments);
    }
}
