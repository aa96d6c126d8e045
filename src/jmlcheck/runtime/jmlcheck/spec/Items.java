package jmlcheck.spec;

import java.util.NoSuchElementException;
import org.jmlspecs.models.JMLCollection;
import org.jmlspecs.models.JMLIterator;

/** What the values of {@code \seq} and {@code \set} share. They never change. */
public abstract class Items<T> implements JMLCollection<T> {
    final Object[] items;

    Items(Object[] items) {
        this.items = items;
    }

    /** JML's {@code ==}. A box stands for its primitive, since these types hold numbers as such. */
    public static boolean same(Object one, Object other) {
        if (isWhole(one)) {
            return isWhole(other) && whole(one) == whole(other);
        }
        if (one instanceof Double || one instanceof Float) {
            return (other instanceof Double || other instanceof Float)
                    && ((Number) one).doubleValue() == ((Number) other).doubleValue();
        }
        return one == other || ((one instanceof Items || one instanceof Boolean) && one.equals(other));
    }

    /** What a report shows in its place. */
    static Object[] shown(Items<?> value) {
        return value == null ? null : value.items;
    }

    public static boolean isWhole(Object item) {
        return item instanceof Integer || item instanceof Long || item instanceof Character
                || item instanceof Short || item instanceof Byte;
    }

    public static boolean isInt(Object item) {
        return isWhole(item) && whole(item) == (int) whole(item);
    }

    static long whole(Object item) {
        if (!isWhole(item)) {
            throw new ClassCastException("this element is no integer");
        }
        return item instanceof Character character ? character : ((Number) item).longValue();
    }

    public final int size() { return items.length; }
    public final int int_size() { return items.length; }
    public final boolean isEmpty() { return items.length == 0; }
    public final boolean contains(Object item) { return find(item) >= 0; }
    public final boolean has(Object item) { return find(item) >= 0; }
    public final boolean eq(Items<?> other) { return equals(other); }
    public final boolean ne(Items<?> other) { return !equals(other); }

    final int find(Object item) {
        for (int at = 0; at < items.length; at++) {
            if (same(items[at], item)) {
                return at;
            }
        }
        return -1;
    }

    /** A copy in which the added items take the place of those from one index up to another. */
    final Object[] spliced(int from, int to, Object... added) {
        Object[] copy = new Object[items.length - (to - from) + added.length];
        for (int at = 0; at < copy.length; at++) {
            int past = at - from - added.length;
            copy[at] = at < from ? items[at] : past < 0 ? added[at - from] : items[to + past];
        }
        return copy;
    }

    /** For a quantifier, whose variable may be of any integral type that can hold an element. */
    final Object[] inEveryBox() {
        Object[] boxes = new Object[5 * items.length];
        for (int at = 0; at < items.length; at++) {
            if (isWhole(items[at])) {
                long value = whole(items[at]);
                boxes[5 * at] = value;
                boxes[5 * at + 1] = value == (int) value ? Integer.valueOf((int) value) : null;
                boxes[5 * at + 2] = value == (char) value ? Character.valueOf((char) value) : null;
                boxes[5 * at + 3] = value == (short) value ? Short.valueOf((short) value) : null;
                boxes[5 * at + 4] = value == (byte) value ? Byte.valueOf((byte) value) : null;
            }
        }
        return boxes;
    }

    @Override
    public final JMLIterator<T> iterator() {
        return new Cursor<>(items, 0);
    }

    @Override
    public final Object clone() {
        return this;
    }

    @Override
    public abstract boolean equals(Object other);

    @Override
    public final int hashCode() {
        return items.length;
    }

    private static final class Cursor<T> implements JMLIterator<T> {
        private final Object[] items;
        private int at;

        Cursor(Object[] items, int at) {
            this.items = items;
            this.at = at;
        }

        @Override
        public boolean hasNext() {
            return at < items.length;
        }

        @Override
        @SuppressWarnings("unchecked")
        public T next() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            return (T) items[at++];
        }

        @Override
        public Object clone() {
            return new Cursor<T>(items, at);
        }
    }
}
