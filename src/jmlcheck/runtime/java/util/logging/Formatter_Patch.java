package java.util.logging;

/** Changes nothing. It lets the models name the real class. */
public abstract class Formatter_Patch {
    public native String format(LogRecord_Patch record);
}
