package java.util.logging;

import jmlcheck.vm.Log;

/** Has no configuration, so each handler gets its defaults. Reading one is left out. */
public class LogManager {
    private static final LogManager INSTANCE = new LogManager();

    private LogManager() {}

    public static LogManager getLogManager() {
        return INSTANCE;
    }

    public Logger getLogger(String name) {
        Log log = Log.existing(name);
        boolean exists = log != null && log.isAskedFor || name.isEmpty() || name.equals(Logger.GLOBAL_LOGGER_NAME);
        return exists ? Logger.getLogger(name) : null;
    }

    public String getProperty(String name) {
        Log.noteConfiguration();
        return null;
    }

    public void reset() {
        for (Log log = Log.named(""); log != null; log = log.next()) {
            if (log.isAskedFor || log.name.isEmpty()) {
                Logger logger = Logger.getLogger(log.name);
                logger.setLevel(null);
                for (Handler_Patch handler : logger.getHandlers()) {
                    logger.removeHandler(handler);
                    handler.close();
                }
            }
        }
    }

    // What the JDK's handlers ask.

    static final java.security.Permission controlPermission = null;

    void checkPermission() {}

    String getStringProperty(String name, String fallback) {
        return fallback;
    }

    int getIntProperty(String name, int fallback) {
        return fallback;
    }

    Level getLevelProperty(String name, Level fallback) {
        return fallback;
    }

    Filter_Patch getFilterProperty(String name, Filter_Patch fallback) {
        return fallback;
    }

    Formatter_Patch getFormatterProperty(String name, Formatter_Patch fallback) {
        return fallback;
    }
}
