package org.slf4j;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import jmlcheck.vm.LogContext;
import org.slf4j.spi.MDCAdapter_Patch;

final class ContextAdapter implements MDCAdapter_Patch {
    static final ContextAdapter INSTANCE = new ContextAdapter();

    public void put(String key, String value) {
        LogContext.put(key, value);
    }

    public String get(String key) {
        return LogContext.values().get(key);
    }

    public void remove(String key) {
        LogContext.remove(key);
    }

    public void clear() {
        LogContext.clear();
    }

    /** Bindings give null for a thread that has put nothing, and callers must expect it. */
    public Map<String, String> getCopyOfContextMap() {
        return LogContext.isUnused() ? null : new HashMap<>(LogContext.values());
    }

    public void setContextMap(Map<String, String> values) {
        LogContext.clear();
        LogContext.putAll(values);
    }

    public void pushByKey(String key, String value) {
        LogContext.push(key, value);
    }

    public String popByKey(String key) {
        return LogContext.stack(key).poll();
    }

    public Deque<String> getCopyOfDequeByKey(String key) {
        return new ArrayDeque<>(LogContext.stack(key));
    }

    public void clearDequeByKey(String key) {
        LogContext.clearStack(key);
    }
}
