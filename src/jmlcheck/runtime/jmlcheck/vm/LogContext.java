package jmlcheck.vm;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;

/**
 * SLF4J's MDC and Log4j 2's ThreadContext, which their bridges join. It only decorates output, so
 * nothing is kept until the program reads it back.
 */
public final class LogContext {
    private static final ThreadLocal<LogContext> OWN = new ThreadLocal<>();

    private final Map<String, String> values = new HashMap<>();
    private final Map<String, Deque<String>> stacks = new HashMap<>();
    private boolean isUsed;

    private LogContext() {}

    private static boolean isKept() {
        return Vm.tracked(Topics.LOG_CONTEXT);
    }

    private static LogContext own() {
        Vm.track(Topics.LOG_CONTEXT);
        Vm.assumption("The logging context keeps each thread's values, and a new thread inherits none.");
        if (OWN.get() == null) {
            OWN.set(new LogContext());
        }
        return OWN.get();
    }

    /** The thread's own map, for a reader. */
    public static Map<String, String> values() {
        return own().values;
    }

    /** Whether nothing was put since the thread began or last cleared it. */
    public static boolean isUnused() {
        return !own().isUsed;
    }

    public static void put(String key, String value) {
        if (isKept()) {
            own().isUsed = true;
            values().put(key, value);
        }
    }

    public static void putAll(Map<String, String> more) {
        if (isKept() && more != null) {
            own().isUsed = true;
            values().putAll(more);
        }
    }

    public static void remove(String key) {
        if (isKept()) {
            values().remove(key);
        }
    }

    public static void clear() {
        if (isKept()) {
            own().isUsed = false;
            values().clear();
        }
    }

    /** The thread's own stack, for a reader. Log4j's one stack has no key. */
    public static Deque<String> stack(String key) {
        own().stacks.putIfAbsent(key, new ArrayDeque<>());
        return own().stacks.get(key);
    }

    public static void push(String key, String value) {
        if (isKept()) {
            stack(key).push(value);
        }
    }

    public static void clearStack(String key) {
        if (isKept()) {
            own().stacks.remove(key);
        }
    }
}
