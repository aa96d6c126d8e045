package java.util.logging;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import jmlcheck.vm.Idle;
import jmlcheck.vm.Internal;
import jmlcheck.vm.Log;
import jmlcheck.vm.Refusal;
import jmlcheck.vm.Topics;
import jmlcheck.vm.Vm;

/**
 * Only prints, until the program shows interest in handlers, filters or formatters. From then on it
 * makes records and hands them out as the real one does. Resource bundles are left out.
 */
public class Logger {
    public static final String GLOBAL_LOGGER_NAME = "global";

    private final Log log;
    private final String name;
    /** The array is never changed. Null stands for none. */
    @Internal private Handler_Patch[] handlers;
    @Internal private Filter_Patch filter;
    @Internal private boolean ignoresParentHandlers;

    private Logger(Log log) {
        this.log = log;
        name = log.name;
        if (hasHandlers() && "".equals(name)) {
            handlers = new Handler_Patch[] {new ConsoleHandler()};
        }
    }

    protected Logger(String name, String bundle) {
        requireNoBundle(bundle);
        noteOwnCode();
        log = Log.anonymous();
        this.name = name;
        ignoresParentHandlers = true;
    }

    static boolean hasHandlers() {
        return Vm.tracked(Topics.LOG_HANDLERS);
    }

    /** The program's code will get records. */
    static void noteOwnCode() {
        Vm.track(Topics.LOG_HANDLERS);
        Idle.noteReadableOutput();
    }

    private static void requireNoBundle(String bundle) {
        if (bundle != null) {
            throw Refusal.of("logging with a resource bundle");
        }
    }

    public static Logger getLogger(String name) {
        Log log = Log.named(name);
        log.isAskedFor = true;
        return of(log);
    }

    public static Logger getLogger(String name, String bundle) {
        requireNoBundle(bundle);
        return getLogger(name);
    }

    private static Logger of(Log log) {
        if (log.standard == null) {
            Log.beforeMaking();
        }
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
        return name;
    }

    public Logger getParent() {
        Log above = log.above();
        while (above != null && !above.isAskedFor && !above.name.isEmpty()) {
            above = above.above();
        }
        return above == null ? null : of(above);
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

    public String getResourceBundleName() {
        return null;
    }

    public java.util.ResourceBundle getResourceBundle() {
        return null;
    }

    public void addHandler(Handler_Patch handler) {
        if (Objects.requireNonNull((Object) handler).getClass() != ConsoleHandler.class) {
            noteOwnCode();
        }
        change(handler, true);
    }

    public void removeHandler(Handler_Patch handler) {
        change(handler, false);
    }

    private void change(Handler_Patch handler, boolean adds) {
        if (!hasHandlers()) {
            return;
        }
        for (boolean isDone = false; !isDone; ) {
            Handler_Patch[] before = handlers;
            List<Handler_Patch> list = new ArrayList<>(before == null ? List.of() : Arrays.asList(before));
            if (adds) {
                list.add(handler);
            } else {
                list.remove(handler);
            }
            Handler_Patch[] after = list.toArray(new Handler_Patch[0]);
            Vm.beginAtomic();
            isDone = handlers == before;
            if (isDone) {
                handlers = after;
            }
            Vm.endAtomic();
        }
    }

    public Handler_Patch[] getHandlers() {
        Vm.track(Topics.LOG_HANDLERS);
        Log.noteConfiguration();
        Handler_Patch[] current = handlers;
        return current == null ? new Handler_Patch[0] : current.clone();
    }

    public void setUseParentHandlers(boolean use) {
        if (hasHandlers()) {
            ignoresParentHandlers = !use;
        }
    }

    public boolean getUseParentHandlers() {
        Vm.track(Topics.LOG_HANDLERS);
        return !ignoresParentHandlers;
    }

    public void setFilter(Filter_Patch filter) {
        noteOwnCode();
        this.filter = filter;
    }

    public Filter_Patch getFilter() {
        return hasHandlers() ? filter : null;
    }

    public void log(LogRecord_Patch record) {
        if (!isLoggable(record.getLevel())) {
            return;
        }
        if (!hasHandlers()) {
            ConsoleHandler.print(record);
            return;
        }
        Filter_Patch current = filter;
        if (current != null && !current.isLoggable(record)) {
            return;
        }
        for (Logger logger = this; ; logger = of(logger.log.above())) {
            for (Handler_Patch handler : logger.getHandlers()) {
                handler.publish(record);
            }
            if (!logger.getUseParentHandlers() || logger.log.above() == null) {
                return;
            }
        }
    }

    private void emit(Level level, String type, String method, String message, Object[] parameters, Throwable thrown) {
        if (!hasHandlers()) {
            Log.print(level.toString(), Log.format(message, parameters), thrown);
            return;
        }
        LogRecord_Patch record = new LogRecord_Patch(level, message);
        record.setLoggerName(name);
        record.setParameters(parameters);
        record.setThrown(thrown);
        if (type != null || method != null) {
            record.setSourceClassName(type);
            record.setSourceMethodName(method);
        }
        log(record);
    }

    public void log(Level level, String message) {
        logp(level, null, null, message);
    }

    public void log(Level level, String message, Throwable thrown) {
        logp(level, null, null, message, thrown);
    }

    public void log(Level level, String message, Object parameter) {
        logp(level, null, null, message, parameter);
    }

    public void log(Level level, String message, Object[] parameters) {
        logp(level, null, null, message, parameters);
    }

    public void log(Level level, Supplier<String> message) {
        logp(level, null, null, (Throwable) null, message);
    }

    public void log(Level level, Throwable thrown, Supplier<String> message) {
        logp(level, null, null, thrown, message);
    }

    public void logp(Level level, String type, String method, String message) {
        logp(level, type, method, message, (Throwable) null);
    }

    public void logp(Level level, String type, String method, String message, Throwable thrown) {
        if (isLoggable(level)) {
            emit(level, type, method, message, null, thrown);
        }
    }

    public void logp(Level level, String type, String method, String message, Object parameter) {
        logp(level, type, method, message, new Object[] {parameter});
    }

    public void logp(Level level, String type, String method, String message, Object[] parameters) {
        if (isLoggable(level)) {
            emit(level, type, method, message, parameters, null);
        }
    }

    public void logp(Level level, String type, String method, Supplier<String> message) {
        logp(level, type, method, (Throwable) null, message);
    }

    public void logp(
            Level level, String type, String method, Throwable thrown, Supplier<String> message) {
        if (isLoggable(level)) {
            emit(level, type, method, message.get(), null, thrown);
        }
    }

    public void entering(String type, String method) {
        logp(Level.FINER, type, method, "ENTRY");
    }

    public void entering(String type, String method, Object parameter) {
        logp(Level.FINER, type, method, "ENTRY {0}", parameter);
    }

    public void entering(String type, String method, Object[] parameters) {
        StringBuilder message = new StringBuilder("ENTRY");
        for (int i = 0; parameters != null && i < parameters.length; i++) {
            message.append(" {").append(i).append('}');
        }
        logp(Level.FINER, type, method, message.toString(), parameters);
    }

    public void exiting(String type, String method) {
        logp(Level.FINER, type, method, "RETURN");
    }

    public void exiting(String type, String method, Object result) {
        logp(Level.FINER, type, method, "RETURN {0}", result);
    }

    public void throwing(String type, String method, Throwable thrown) {
        logp(Level.FINER, type, method, "THROW", thrown);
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
