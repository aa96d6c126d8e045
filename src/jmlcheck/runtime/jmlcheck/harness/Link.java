package jmlcheck.harness;

/** A list with final fields, whose reading is no action. It is sorted by key. */
final class Link {
    final int key;
    final Object value;
    final Link next;

    private Link(int key, Object value, Link next) {
        this.key = key;
        this.value = value;
        this.next = next;
    }

    static Link with(Link list, int key, Object value) {
        if (list == null || key < list.key) {
            return new Link(key, value, list);
        }
        return new Link(list.key, list.value, with(list.next, key, value));
    }

    /** Null if there is none. */
    static Object get(Link list, int key) {
        return list == null ? null : list.key == key ? list.value : get(list.next, key);
    }

    /** A bit for each key. */
    static int keys(Link list) {
        return list == null ? 0 : 1 << list.key | keys(list.next);
    }

    /** The least one, or -1. */
    static int keyOf(Link list, Object value) {
        return list == null ? -1 : list.value == value ? list.key : keyOf(list.next, value);
    }
}
