package java.util.logging;

import jmlcheck.vm.Log;

/** Prints as a logger with no handlers does, unless it is given a formatter. */
public class ConsoleHandler extends Handler_Patch {
    public ConsoleHandler() {
        super.setLevel(Level.INFO);
    }

    static void print(LogRecord_Patch record) {
        String message = Log.format(record.getMessage(), record.getParameters());
        Log.print(record.getLevel().toString(), message, record.getThrown());
    }

    @Override
    public void publish(LogRecord_Patch record) {
        if (!isLoggable(record)) {
            return;
        }
        Formatter_Patch formatter = super.getFormatter();
        if (formatter == null) {
            print(record);
            return;
        }
        try {
            synchronized (this) {
                System.err.print(formatter.format(record));
            }
        } catch (Exception ignored) {
            // A real handler only reports it.
        }
    }

    @Override
    public void setFilter(Filter_Patch filter) {
        Logger.noteOwnCode();
        super.setFilter(filter);
    }

    @Override
    public void setFormatter(Formatter_Patch formatter) {
        // The JDK's own would only change what is printed, and would bring in the clock.
        if (formatter.getClass() != SimpleFormatter_Patch.class) {
            Logger.noteOwnCode();
            super.setFormatter(formatter);
        }
    }

    @Override
    public Formatter_Patch getFormatter() {
        Formatter_Patch given = super.getFormatter();
        return given != null ? given : new SimpleFormatter_Patch();
    }

    public void flush() {}

    @Override
    public void close() {}
}
