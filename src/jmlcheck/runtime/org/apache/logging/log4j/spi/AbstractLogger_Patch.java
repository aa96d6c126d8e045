package org.apache.logging.log4j.spi;

import jmlcheck.vm.Replaces;
import org.apache.logging.log4j.Level_Patch;
import org.apache.logging.log4j.LogBuilder_Patch;
import org.apache.logging.log4j.Marker_Patch;
import org.apache.logging.log4j.PrintingBuilder;
import org.apache.logging.log4j.message.MessageFactory2_Patch;
import org.apache.logging.log4j.message.MessageFactory_Patch;
import org.apache.logging.log4j.message.Message_Patch;
import org.apache.logging.log4j.message.PlainMessages;

/** The jar's hundreds of ways to log, without its settings and its state in each thread. */
public abstract class AbstractLogger_Patch implements ExtendedLogger_Patch {
    protected final String name;
    private final MessageFactory2_Patch messageFactory;

    static {}

    @Replaces
    public AbstractLogger_Patch() {
        this(null, null);
    }

    @Replaces
    public AbstractLogger_Patch(String name, MessageFactory_Patch factory) {
        this.name = name == null ? getClass().getName() : name;
        if (factory != null && !(factory instanceof MessageFactory2_Patch)) {
            throw jmlcheck.vm.Refusal.of("a message factory that is no MessageFactory2");
        }
        messageFactory = factory == null ? new PlainMessages(false) : (MessageFactory2_Patch) factory;
    }

    public native boolean isEnabled(Level_Patch level);

    public native void logMessage(
            String caller, Level_Patch level, Marker_Patch marker, Message_Patch message, Throwable thrown);

    private void logMessageSafely(
            String caller, Level_Patch level, Marker_Patch marker, Message_Patch message, Throwable thrown) {
        try {
            logMessage(caller, level, marker, message, thrown);
        } catch (RuntimeException ignored) {
            // The real one only reports it.
        }
    }

    public LogBuilder_Patch atLevel(Level_Patch level) {
        return new PrintingBuilder(level, isEnabled(level));
    }

    public LogBuilder_Patch always() {
        return new PrintingBuilder(Level_Patch.OFF, true);
    }
}
