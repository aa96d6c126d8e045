package java.util.logging;

import java.util.Objects;
import java.util.function.Supplier;
import jmlcheck.vm.Log;

/** Prints. Filters, records, resource bundles and subclasses are left out. */
public class Logger {
    public static final String GLOBAL_LOGGER_NAME = "global";

    private final Log log;

    private Logger(Log log) {
        this.log = log;
    }

    public static Logger getLogger(String name) {
        Log log = Log.named(name);
        if (log.standard == null) {
            log.standard = new Logger(log);
        }
        return log.standard;
    }

    public static final Logger getGlobal() {
        return getLogger(GLOBAL_LOGGER_NAME);
    }

    public static Logger getAnonymousLogger() {
        return new Logger(Log.anonymous());
    }

    public String getName() {
        return log.name;
    }

    public Level getLevel() {
        Log.noteConfiguration();
        return log.level();
    }

    public void setLevel(Level level) {
        log.setLevel(level);
    }

    public boolean isLoggable(Level level) {
        return log.isEnabled(level.intValue());
    }

    public void addHandler(Handler handler) {
        Objects.requireNonNull(handler);
    }

    public void removeHandler(Handler handler) {}

    public void setUseParentHandlers(boolean use) {}

    public void log(Level level, String message) {
        log(level, message, (Throwable) null);
    }

    public void log(Level level, String message, Throwable thrown) {
        if (isLoggable(level)) {
            Log.print(level.toString(), message, thrown);
        }
    }

    public void log(Level level, String message, Object parameter) {
        log(level, message, new Object[] {parameter});
    }

    public void log(Level level, String message, Object[] parameters) {
        if (isLoggable(level)) {
            Log.print(level.toString(), Log.format(message, parameters), null);
        }
    }

    public void log(Level level, Supplier<String> message) {
        log(level, (Throwable) null, message);
    }

    public void log(Level level, Throwable thrown, Supplier<String> message) {
        if (isLoggable(level)) {
            Log.print(level.toString(), message.get(), thrown);
        }
    }

    public void logp(Level level, String type, String method, String message) {
        log(level, message);
    }

    public void logp(Level level, String type, String method, String message, Throwable thrown) {
        log(level, message, thrown);
    }

    public void logp(Level level, String type, String method, String message, Object parameter) {
        log(level, message, parameter);
    }

    public void logp(Level level, String type, String method, String message, Object[] parameters) {
        log(level, message, parameters);
    }

    public void logp(Level level, String type, String method, Supplier<String> message) {
        log(level, message);
    }

    public void logp(
            Level level, String type, String method, Throwable thrown, Supplier<String> message) {
        log(level, thrown, message);
    }

    public void entering(String type, String method) {
        log(Level.FINER, "ENTRY");
    }

    public void entering(String type, String method, Object parameter) {
        log(Level.FINER, "ENTRY {0}", parameter);
    }

    public void entering(String type, String method, Object[] parameters) {
        StringBuilder message = new StringBuilder("ENTRY");
        for (int i = 0; parameters != null && i < parameters.length; i++) {
            message.append(" {").append(i).append('}');
        }
        log(Level.FINER, message.toString(), parameters);
    }

    public void exiting(String type, String method) {
        log(Level.FINER, "RETURN");
    }

    public void exiting(String type, String method, Object result) {
        log(Level.FINER, "RETURN {0}", result);
    }

    public void throwing(String type, String method, Throwable thrown) {
        log(Level.FINER, "THROW", thrown);
    }

    public void severe(String message) {
        log(Level.SEVERE, message);
    }

    public void severe(Supplier<String> message) {
        log(Level.SEVERE, message);
    }

    public void warning(String message) {
        log(Level.WARNING, message);
    }

    public void warning(Supplier<String> message) {
        log(Level.WARNING, message);
    }

    public void info(String message) {
        log(Level.INFO, message);
    }

    public void info(Supplier<String> message) {
        log(Level.INFO, message);
    }

    public void config(String message) {
        log(Level.CONFIG, message);
    }

    public void config(Supplier<String> message) {
        log(Level.CONFIG, message);
    }

    public void fine(String message) {
        log(Level.FINE, message);
    }

    public void fine(Supplier<String> message) {
        log(Level.FINE, message);
    }

    public void finer(String message) {
        log(Level.FINER, message);
    }

    public void finer(Supplier<String> message) {
        log(Level.FINER, message);
    }

    public void finest(String message) {
        log(Level.FINEST, message);
    }

    public void finest(Supplier<String> message) {
        log(Level.FINEST, message);
    }
}
