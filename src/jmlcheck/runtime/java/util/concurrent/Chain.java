package java.util.concurrent;

import jmlcheck.vm.Vm;

/** An immutable list, in which null is the empty one. Using it is no action. */
final class Chain<T> {
    final T first;
    final Chain<T> rest;

    Chain(T first, Chain<T> rest) {
        this.first = first;
        this.rest = rest;
    }

    static <T> Chain<T> append(Chain<T> list, T last) {
        return list == null ? new Chain<>(last, null) : new Chain<>(list.first, append(list.rest, last));
    }

    /** Leaves out the first occurrence, if there is one. */
    static <T> Chain<T> without(Chain<T> list, T item) {
        if (list == null) {
            return null;
        }
        return list.first == item ? list.rest : new Chain<>(list.first, without(list.rest, item));
    }

    static boolean contains(Chain<?> list, Object item) {
        return list != null && (list.first == item || contains(list.rest, item));
    }

    static int size(Chain<?> list) {
        return list == null ? 0 : 1 + size(list.rest);
    }

    /** Each item, on a path of its own. */
    T any() {
        Chain<T> chosen = this;
        for (int skips = Vm.choose(0, size(rest)); skips > 0; skips--) {
            chosen = chosen.rest;
        }
        return chosen.first;
    }
}
