package jmlcheck.vm;

import java.util.Objects;
import java.util.logging.Level;
import java.util.logging.Logger;

/**
 * What the loggers of one name share, in java.util.logging, System.Logger, SLF4J and Log4j 2.
 * Logging is output: it takes no lock and is no action, unless the program sets levels.
 */
public final class Log {
    // Severities are the numbers of java.util.logging.
    public static final int TRACE = 400;
    public static final int DEBUG = 500;
    public static final int INFO = 800;
    public static final int WARNING = 900;
    public static final int ERROR = 1000;
    public static final int OFF = Integer.MAX_VALUE;

    /** Sorted by name, so that the order of their making does not tell states apart. */
    @Quiet private static Log first;

    @Internal private static boolean makes;

    /** Null if it is anonymous. */
    public final String name;
    @Quiet private Log next;
    @Internal private Level level;

    // Each is made when it is first asked for.
    @Quiet public Logger standard;
    @Quiet public Object slf4j;
    @Quiet public Object log4j;
    /** Whether java.util.logging would have a logger of this name. */
    @Quiet public boolean isAskedFor;

    private Log(String name) {
        this.name = name;
    }

    public static Log anonymous() {
        return new Log(null);
    }

    private static boolean isConfigured() {
        return Vm.tracked(Topics.LOG_LEVELS) || Vm.tracked(Topics.LOG_HANDLERS);
    }

    /** Threads that would each make the same logger must conflict, or their uses of it would not. */
    public static void beforeMaking() {
        if (isConfigured()) {
            makes = true;
        }
    }

    public static Log named(String name) {
        Objects.requireNonNull(name);
        if (isConfigured() && existing(name) == null) {
            beforeMaking();
        }
        Log before = null;
        Log after = first;
        for (; after != null && after.name.compareTo(name) < 0; after = after.next) {
            before = after;
        }
        if (after != null && after.name.equals(name)) {
            return after;
        }
        Log made = new Log(name);
        made.next = after;
        if (before == null) {
            first = made;
        } else {
            before.next = made;
        }
        return made;
    }

    /** Null if nothing has asked for that name. */
    public static Log existing(String name) {
        Log log = first;
        while (log != null && !log.name.equals(name)) {
            log = log.next;
        }
        return log;
    }

    /** The one after this in the order of names, or null. */
    public Log next() {
        return next;
    }

    /** The one whose name is shorter by one part, or null for the root. */
    public Log above() {
        int dot = name == null ? -1 : name.lastIndexOf('.');
        return "".equals(name) ? null : named(dot < 0 ? "" : name.substring(0, dot));
    }

    /** Null if it takes its level from above. */
    public Level level() {
        Level own = Vm.tracked(Topics.LOG_LEVELS) ? level : null;
        return own == null && "".equals(name) ? Level.INFO : own;
    }

    public void setLevel(Level level) {
        Vm.track(Topics.LOG_LEVELS);
        this.level = level;
    }

    public boolean isEnabled(int severity) {
        noteConfiguration();
        int threshold = Vm.tracked(Topics.LOG_LEVELS) ? threshold() : INFO;
        return severity >= threshold && threshold != OFF;
    }

    /** Makes the loggers above it, so that a level that another thread sets there is a conflict. */
    private int threshold() {
        Log log = this;
        Level found;
        while ((found = log.level()) == null) {
            log = log.above();
        }
        return found.intValue();
    }

    public static void noteConfiguration() {
        Vm.assumption("Logging is not configured from outside: its level is INFO.");
    }

    /** Fills in the {0}s of MessageFormat. As in a real handler, a failing toString is ignored. */
    public static String format(String pattern, Object[] parameters) {
        if (pattern == null || parameters == null) {
            return pattern;
        }
        StringBuilder text = new StringBuilder();
        int done = 0;
        try {
            for (int open; (open = pattern.indexOf('{', done)) >= 0; ) {
                int close = pattern.indexOf('}', open);
                int index = Integer.parseInt(pattern.substring(open + 1, close).split(",")[0]);
                text.append(pattern, done, open);
                text.append(index < parameters.length ? parameters[index] : "{" + index + "}");
                done = close + 1;
            }
        } catch (Exception ignored) {
            return pattern;
        }
        return text.append(pattern, done, pattern.length()).toString();
    }

    public static void print(String level, String message, Throwable thrown) {
        Vm.print(level + ": " + message + "\n");
        if (thrown != null) {
            Vm.print(thrown + "\n");
        }
    }
}
