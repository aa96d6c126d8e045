package org.junit.jupiter.api.extension;

import java.util.function.Function;

/** One namespace of a context's store. It is a list, since hashing the keys would add orders to try. */
final class Values implements ExtensionContext$Store_Patch {
    static final class Entry {
        final Object namespace;
        final Object key;
        final Object value;
        Entry older;

        Entry(Object namespace, Object key, Object value, Entry older) {
            this.namespace = namespace;
            this.key = key;
            this.value = value;
            this.older = older;
        }
    }

    private final Context context;
    private final Object namespace;

    Values(Context context, Object namespace) {
        this.context = context;
        this.namespace = namespace;
    }

    public Object get(Object key) {
        synchronized (context.getRoot()) {
            Entry found = find(key);
            return found == null ? null : found.value;
        }
    }

    public Object get(Object key, Class<?> type) {
        return checked(key, get(key), type);
    }

    public Object getOrComputeIfAbsent(Object key, Function<Object, Object> maker) {
        synchronized (context.getRoot()) {
            Entry found = find(key);
            return found == null ? made(key, maker) : found.value;
        }
    }

    public Object getOrComputeIfAbsent(Object key, Function<Object, Object> maker, Class<?> type) {
        return checked(key, getOrComputeIfAbsent(key, maker), type);
    }

    /** In JUnit 6. A stored null counts as absent. */
    public Object computeIfAbsent(Object key, Function<Object, Object> maker) {
        synchronized (context.getRoot()) {
            Object found = get(key);
            return found == null ? made(key, maker) : found;
        }
    }

    public Object computeIfAbsent(Object key, Function<Object, Object> maker, Class<?> type) {
        return checked(key, computeIfAbsent(key, maker), type);
    }

    public void put(Object key, Object value) {
        synchronized (context.getRoot()) {
            remove(key);
            context.stored = new Entry(namespace, key, value, context.stored);
        }
    }

    public Object remove(Object key) {
        synchronized (context.getRoot()) {
            for (Entry each = context.stored, newer = null; each != null; newer = each, each = each.older) {
                if (matches(each, key)) {
                    if (newer == null) {
                        context.stored = each.older;
                    } else {
                        newer.older = each.older;
                    }
                    return each.value;
                }
            }
            return null;
        }
    }

    public Object remove(Object key, Class<?> type) {
        return checked(key, remove(key), type);
    }

    private Object made(Object key, Function<Object, Object> maker) {
        Object value = maker.apply(key);
        put(key, value);
        return value;
    }

    private Entry find(Object key) {
        for (Context around = context; around != null; around = around.parent) {
            for (Entry each = around.stored; each != null; each = each.older) {
                if (matches(each, key)) {
                    return each;
                }
            }
        }
        return null;
    }

    private boolean matches(Entry entry, Object key) {
        return entry.namespace.equals(namespace) && key.equals(entry.key);
    }

    private static Object checked(Object key, Object value, Class<?> type) {
        if (value != null && !type.isInstance(value) && type != primitiveOf(value)) {
            throw new ExtensionContextException_Patch(
                    "Object stored under key [" + key + "] is not of required type [" + type.getName() + "]");
        }
        return value;
    }

    private static Class<?> primitiveOf(Object value) {
        return value instanceof Integer ? int.class : value instanceof Long ? long.class
                : value instanceof Boolean ? boolean.class : value instanceof Double ? double.class
                : value instanceof Float ? float.class : value instanceof Short ? short.class
                : value instanceof Byte ? byte.class : value instanceof Character ? char.class : null;
    }
}
