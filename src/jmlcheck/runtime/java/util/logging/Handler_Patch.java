package java.util.logging;

/** Changes nothing. It lets the models name the real class. */
public abstract class Handler_Patch {
    public native void publish(LogRecord_Patch record);

    public native void close();

    public native boolean isLoggable(LogRecord_Patch record);

    public native void setLevel(Level level);

    public native void setFilter(Filter_Patch filter);

    public native void setFormatter(Formatter_Patch formatter);

    public native Formatter_Patch getFormatter();
}
