package org.apache.logging.log4j.message;

/** Lets the models name the jar's interface, and repeats one of its methods. */
public interface Message_Patch {
    String getFormattedMessage();
}
