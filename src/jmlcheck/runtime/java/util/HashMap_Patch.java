package java.util;

import jmlcheck.vm.Quiet;

final class HashMap_Patch {
    @Quiet Set<?> entrySet;

    /**
     * The class by which a crowded bucket may order its keys. The real method reads generic
     * signatures. Keys of any other class are ordered by identity, which HashMap also allows.
     */
    static Class<?> comparableClassFor(Object key) {
        boolean comparesWithItself = key instanceof String || key instanceof Integer
                || key instanceof Long || key instanceof Double || key instanceof Float
                || key instanceof Short || key instanceof Byte || key instanceof Character;
        return comparesWithItself ? key.getClass() : null;
    }
}
