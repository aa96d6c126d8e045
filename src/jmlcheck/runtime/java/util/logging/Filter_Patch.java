package java.util.logging;

/** Lets the models name the real interface, and repeats its one method. */
public interface Filter_Patch {
    boolean isLoggable(LogRecord_Patch record);
}
