package org.apache.logging.log4j;

import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import jmlcheck.vm.LogContext;
import jmlcheck.vm.Placeholders;
import jmlcheck.vm.Refusal;

/** Has no initialiser, since threads would meet in it. */
final class ThreadContext_Patch {
    static {}

    public static void put(String key, String value) {
        LogContext.put(key, value);
    }

    public static void putIfNull(String key, String value) {
        LogContext.values().putIfAbsent(key, value);
    }

    public static void putAll(Map<String, String> values) {
        LogContext.putAll(values);
    }

    public static String get(String key) {
        return LogContext.values().get(key);
    }

    public static boolean containsKey(String key) {
        return LogContext.values().containsKey(key);
    }

    public static boolean isEmpty() {
        return LogContext.values().isEmpty();
    }

    public static Map<String, String> getContext() {
        return new HashMap<>(LogContext.values());
    }

    public static Map<String, String> getImmutableContext() {
        return Collections.unmodifiableMap(getContext());
    }

    public static void remove(String key) {
        LogContext.remove(key);
    }

    public static void removeAll(Iterable<String> keys) {
        for (String key : keys) {
            remove(key);
        }
    }

    public static void clearMap() {
        LogContext.clear();
    }

    public static void push(String message) {
        LogContext.push(null, String.valueOf(message));
    }

    public static void push(String pattern, Object... arguments) {
        push(Placeholders.fill(pattern, arguments));
    }

    public static String pop() {
        return Objects.toString(LogContext.stack(null).poll(), "");
    }

    public static String peek() {
        return Objects.toString(LogContext.stack(null).peek(), "");
    }

    public static int getDepth() {
        return LogContext.stack(null).size();
    }

    public static void trim(int depth) {
        while (getDepth() > Math.max(depth, 0)) {
            pop();
        }
    }

    public static void setStack(Collection<String> messages) {
        if (!messages.isEmpty()) {
            clearStack();
        }
        for (String message : messages) {
            push(message);
        }
    }

    public static void clearStack() {
        LogContext.clearStack(null);
    }

    public static void removeStack() {
        clearStack();
    }

    public static ThreadContext$ContextStack_Patch cloneStack() {
        throw Refusal.of("copying the stack of Log4j's ThreadContext");
    }

    public static ThreadContext$ContextStack_Patch getImmutableStack() {
        return cloneStack();
    }
}
