package java.util.concurrent;

import jmlcheck.vm.Host;
import jmlcheck.vm.Quiet;

final class ConcurrentHashMap_Patch {
    @Quiet Object keySet;
    @Quiet Object values;
    @Quiet Object entrySet;

    /** As in HashMap: a crowded bin orders strings and boxes by value, and the rest by identity. */
    static Class<?> comparableClassFor(Object key) {
        boolean isValue = key instanceof String || key instanceof Character
                || key instanceof Number && key instanceof Comparable && Host.isJdkClass(key.getClass());
        return isValue ? key.getClass() : null;
    }
}
