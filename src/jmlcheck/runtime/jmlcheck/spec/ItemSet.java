package jmlcheck.spec;

import java.util.function.Predicate;

/** A value of {@code \set}. */
public final class ItemSet<T> extends Items<T> {
    private ItemSet(Object[] items) {
        super(items);
    }

    /** A ghost field that was never set is empty. */
    public static ItemSet<?> orEmpty(ItemSet<?> stored) {
        return stored == null ? empty() : stored;
    }

    public static <T> ItemSet<T> empty() {
        return new ItemSet<>(new Object[0]);
    }

    @SafeVarargs
    public static <T> ItemSet<T> of(T... items) {
        ItemSet<T> set = empty();
        for (T item : items) {
            set = set.add(item);
        }
        return set;
    }

    public static boolean equals(ItemSet<?> one, ItemSet<?> other) {
        return one.equals(other);
    }

    public ItemSet<T> add(T item) {
        return contains(item) ? this : new ItemSet<>(spliced(size(), size(), new Object[] {item}));
    }

    public ItemSet<T> remove(Object item) {
        int at = find(item);
        return at < 0 ? this : new ItemSet<>(spliced(at, at + 1));
    }

    public ItemSet<T> put(T item, boolean isIn) {
        return isIn ? add(item) : remove(item);
    }

    public ItemSet<T> union(ItemSet<? extends T> other) {
        ItemSet<T> set = this;
        for (T item : other) {
            set = set.add(item);
        }
        return set;
    }

    public ItemSet<T> subtract(ItemSet<?> other) {
        ItemSet<T> set = this;
        for (Object item : other.items) {
            set = set.remove(item);
        }
        return set;
    }

    public ItemSet<T> intersect(ItemSet<?> other) {
        return subtract(subtract(other));
    }

    public ItemSet<T> filter(Predicate<? super T> test) {
        ItemSet<T> set = this;
        for (T item : this) {
            set = test.test(item) ? set : set.remove(item);
        }
        return set;
    }

    public boolean isSubsetOf(ItemSet<?> other) {
        for (Object item : items) {
            if (!other.contains(item)) {
                return false;
            }
        }
        return true;
    }

    public boolean isProperSubsetOf(ItemSet<?> other) {
        return size() < other.size() && isSubsetOf(other);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof ItemSet<?> set && set.size() == size() && isSubsetOf(set);
    }
}
