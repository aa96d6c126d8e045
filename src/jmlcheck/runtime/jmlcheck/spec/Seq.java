package jmlcheck.spec;

import java.util.NoSuchElementException;
import java.util.function.IntFunction;

/** A value of {@code \seq}, with OpenJML's methods and KeY's functions. */
public final class Seq<T> extends Items<T> {
    public final int length;

    private Seq(Object[] items) {
        super(items);
        length = items.length;
    }

    /** A ghost field that was never set is empty. */
    public static Seq<?> orEmpty(Seq<?> stored) {
        return stored == null ? empty() : stored;
    }

    public static <T> Seq<T> empty() {
        return new Seq<>(new Object[0]);
    }

    @SafeVarargs
    public static <T> Seq<T> of(T... items) {
        return new Seq<>(empty().spliced(0, 0, items));
    }

    public static Seq<Integer> of(int[] numbers) {
        return made(numbers.length, at -> numbers[at]);
    }

    public static boolean equals(Seq<?> one, Seq<?> other) {
        return one.equals(other);
    }

    public int length() { return length; }

    @SuppressWarnings("unchecked")
    public T get(long index) { return (T) items[within(index, length - 1)]; }

    public T head() { return get(0); }
    public Seq<T> tail() { return remove(0); }
    public Seq<T> head(long count) { return sub(0, count); }
    public Seq<T> tail(long from) { return sub(from, length); }
    public Seq<T> add(T item) { return insert(length, item); }
    public Seq<T> add(long index, T item) { return insert(index, item); }
    public Seq<T> append(T item) { return insert(length, item); }
    public Seq<T> prepend(T item) { return insert(0, item); }
    public Seq<T> append(Seq<? extends T> other) { return new Seq<>(spliced(length, length, other.items)); }
    public Seq<T> prepend(Seq<? extends T> other) { return new Seq<>(spliced(0, 0, other.items)); }

    public Seq<T> insert(long index, T item) {
        int at = within(index, length);
        return new Seq<>(spliced(at, at, new Object[] {item}));
    }

    public Seq<T> put(long index, T item) {
        int at = within(index, length - 1);
        return new Seq<>(spliced(at, at + 1, new Object[] {item}));
    }

    public Seq<T> remove(long index) {
        int at = within(index, length - 1);
        return new Seq<>(spliced(at, at + 1));
    }

    public Seq<T> sub(long from, long to) {
        int end = within(to, length), start = within(from, end);
        Object[] part = new Object[end - start];
        for (int at = 0; at < part.length; at++) {
            part[at] = items[start + at];
        }
        return new Seq<>(part);
    }

    @Override
    public boolean equals(Object other) {
        if (!(other instanceof Seq<?> seq) || seq.length != length) {
            return false;
        }
        for (int at = 0; at < length; at++) {
            if (!same(items[at], seq.items[at])) {
                return false;
            }
        }
        return true;
    }

    private int within(long index, int last) {
        if (index < 0 || index > last) {
            throw new IndexOutOfBoundsException("index " + index + " of a sequence of length " + length);
        }
        return (int) index;
    }

    // KeY's sequences have no type argument, so these give raw types, which fit any.

    public static Seq nothing() {
        return empty();
    }

    public static Seq concat(Seq<?> first, Seq<?> second) {
        return new Seq<>(second.spliced(0, 0, first.items));
    }

    public static <T> Seq<T> slice(Seq<T> seq, long from, long to) {
        return from < to ? seq.sub(from, to) : empty();
    }

    public static Seq updated(Seq<?> seq, long index, Object item) {
        return 0 <= index && index < seq.length ? new Seq<>(seq.items).put(index, item) : seq;
    }

    public static <T> Seq<T> reversed(Seq<T> seq) {
        Object[] items = new Object[seq.length];
        for (int at = 0; at < items.length; at++) {
            items[at] = seq.items[items.length - 1 - at];
        }
        return new Seq<>(items);
    }

    public static int indexOf(Seq<?> seq, Object item) {
        if (!seq.contains(item)) {
            throw new NoSuchElementException("the sequence does not have this element");
        }
        return seq.find(item);
    }

    public static boolean isPermutation(Seq<?> one, Seq<?> other) {
        for (Object item : one.items) {
            if (!other.contains(item)) {
                return false;
            }
            other = other.remove(other.find(item));
        }
        return other.isEmpty();
    }

    /** Whether it has each index of its own once. */
    public static boolean permutesIndexes(Seq<?> seq) {
        for (int index = 0; index < seq.length; index++) {
            if (!seq.contains(index)) {
                return false;
            }
        }
        return true;
    }

    public static <T> Seq<T> swapped(Seq<T> seq, long one, long other) {
        boolean areInside = 0 <= one && one < seq.length && 0 <= other && other < seq.length;
        return areInside ? seq.put(one, seq.get(other)).put(other, seq.get(one)) : seq;
    }

    public static Seq ofArray(Object[] array) { return of(array); }
    public static Seq ofArray(boolean[] array) { return made(array.length, at -> array[at]); }
    public static Seq ofArray(byte[] array) { return made(array.length, at -> array[at]); }
    public static Seq ofArray(char[] array) { return made(array.length, at -> array[at]); }
    public static Seq ofArray(short[] array) { return made(array.length, at -> array[at]); }
    public static Seq ofArray(int[] array) { return made(array.length, at -> array[at]); }
    public static Seq ofArray(long[] array) { return made(array.length, at -> array[at]); }
    public static Seq ofArray(float[] array) { return made(array.length, at -> array[at]); }
    public static Seq ofArray(double[] array) { return made(array.length, at -> array[at]); }

    private static <T> Seq<T> made(int length, IntFunction<T> item) {
        Object[] items = new Object[length];
        for (int at = 0; at < length; at++) {
            items[at] = item.apply(at);
        }
        return new Seq<>(items);
    }
}
