package org.slf4j;

import java.util.Deque;
import java.util.Map;
import org.slf4j.spi.MDCAdapter_Patch;

/** Has no initialiser, since threads would meet in it. */
final class MDC_Patch {
    static {}

    private static String checked(String key) {
        if (key == null) {
            throw new IllegalArgumentException("key parameter cannot be null");
        }
        return key;
    }

    public static MDCAdapter_Patch getMDCAdapter() {
        return ContextAdapter.INSTANCE;
    }

    public static void put(String key, String value) {
        ContextAdapter.INSTANCE.put(checked(key), value);
    }

    public static String get(String key) {
        return ContextAdapter.INSTANCE.get(checked(key));
    }

    public static void remove(String key) {
        ContextAdapter.INSTANCE.remove(checked(key));
    }

    public static void clear() {
        ContextAdapter.INSTANCE.clear();
    }

    public static Map<String, String> getCopyOfContextMap() {
        return ContextAdapter.INSTANCE.getCopyOfContextMap();
    }

    public static void setContextMap(Map<String, String> values) {
        ContextAdapter.INSTANCE.setContextMap(values);
    }

    public static void pushByKey(String key, String value) {
        ContextAdapter.INSTANCE.pushByKey(key, value);
    }

    public static String popByKey(String key) {
        return ContextAdapter.INSTANCE.popByKey(key);
    }

    public Deque<String> getCopyOfDequeByKey(String key) {
        return ContextAdapter.INSTANCE.getCopyOfDequeByKey(key);
    }
}
