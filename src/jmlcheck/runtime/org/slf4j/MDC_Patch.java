package org.slf4j;

import java.util.Map;
import jmlcheck.vm.Refusal;

/** The context only decorates output, so nothing is kept, and reading it back is refused. */
final class MDC_Patch {
    static {}

    public static void put(String key, String value) {
        remove(key);
    }

    public static void remove(String key) {
        if (key == null) {
            throw new IllegalArgumentException("key parameter cannot be null");
        }
    }

    public static void clear() {}

    public static void setContextMap(Map<String, String> context) {}

    public static String get(String key) {
        throw Refusal.of("reading SLF4J's diagnostic context");
    }

    public static Map<String, String> getCopyOfContextMap() {
        throw Refusal.of("reading SLF4J's diagnostic context");
    }

    public static void pushByKey(String key, String value) {}

    public static String popByKey(String key) {
        throw Refusal.of("reading SLF4J's diagnostic context");
    }
}
