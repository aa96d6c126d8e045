package java.lang;

import java.util.Objects;
import jmlcheck.vm.Host;
import jmlcheck.vm.Internal;
import jmlcheck.vm.Vm;

/** As on a JVM, several threads may compute a value at once, and the first to finish wins. */
public abstract class ClassValue<T> {
    private static final Object REMOVED = new Object();

    /** An entry is never changed, so its identity tells whether anything happened to its class. */
    private record Entry(Class<?> type, Object value) {}

    private record Link(Entry entry, Link next) {}

    @Internal private Link entries;

    protected ClassValue() {}

    protected abstract T computeValue(Class<?> type);

    @SuppressWarnings("unchecked")
    public T get(Class<?> type) {
        Entry seen = find(entries, Objects.requireNonNull(type));
        while (seen == null || seen.value == REMOVED) {
            Entry computed = new Entry(type, computeValue(type));
            Vm.beginAtomic();
            Entry now = find(entries, type);
            if (now == seen) {
                entries = with(entries, now = computed);
            }
            Vm.endAtomic();
            seen = now;
        }
        return (T) seen.value;
    }

    public void remove(Class<?> type) {
        Objects.requireNonNull(type);
        // In recent JDKs, a removal also voids a computation that is under way.
        boolean voidsComputations = Host.hasClass("java/lang/ClassValue$RemovalToken");
        Vm.beginAtomic();
        Entry now = find(entries, type);
        if (voidsComputations || now != null && now.value != REMOVED) {
            entries = with(entries, new Entry(type, REMOVED));
        }
        Vm.endAtomic();
    }

    private static Entry find(Link link, Class<?> type) {
        while (link != null && link.entry.type != type) {
            link = link.next;
        }
        return link == null ? null : link.entry;
    }

    /** Sorted by name, so that the order of the calls does not tell states apart. */
    private static Link with(Link link, Entry entry) {
        int order = link == null ? -1 : entry.type.getName().compareTo(link.entry.type.getName());
        return order > 0 ? new Link(link.entry, with(link.next, entry))
                : new Link(entry, order == 0 ? link.next : link);
    }
}
