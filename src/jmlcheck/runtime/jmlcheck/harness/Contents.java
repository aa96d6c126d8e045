package jmlcheck.harness;

import java.lang.ref.Reference;
import java.util.Collection;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.Map;
import java.util.Spliterator;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.stream.BaseStream;
import jmlcheck.vm.Vm;

/**
 * Numbers values by what they hold, so that runs can be compared. It runs in a trial, so it may use
 * up a stream or an iterator.
 */
final class Contents {
    private static final int MOST_ELEMENTS = 1000;

    /** Of the program's own objects, only the fields that clauses read count. */
    private final boolean isOfState;
    /** The objects that the current one lies inside, by depth. */
    private Link path;
    private int depth;

    private Contents(boolean isOfState) {
        this.isOfState = isOfState;
    }

    static int ofResult(Object value) {
        return new Contents(false).of(value);
    }

    /** For a static field that a clause reads. */
    static int ofStatic(Object value) {
        return new Contents(true).of(value);
    }

    static int ofState(Object object) {
        return new Contents(true).inside(object);
    }

    /** Gives -1 for what can be read only in a trial. */
    static int ofPlain(Object value) {
        if (value == null) {
            return Catalog.absent();
        } else if (value == Void.class) {
            return Catalog.nothing();
        } else if (value instanceof String text) {
            return Catalog.text(text);
        } else if (value instanceof Enum<?> constant) {
            return Catalog.constant(constant.getDeclaringClass(), constant.name());
        } else if (value instanceof Integer || value instanceof Boolean || value instanceof Long
                || value instanceof Character || value instanceof Double || value instanceof Float
                || value instanceof Short || value instanceof Byte) {
            return Catalog.primitive(value.getClass(), Vm.getBits(value, 0));
        }
        return -1;
    }

    private int of(Object value) {
        int plain = ofPlain(value);
        if (plain >= 0) {
            return plain;
        }
        int shared = Link.keyOf(Scenario.shared, value);
        if (shared >= 0 || value == Scenario.target) {
            return Catalog.shared(shared);
        }
        int outer = Link.keyOf(path, value);
        return outer >= 0 ? Catalog.outer(depth - outer) : inside(value);
    }

    private int inside(Object value) {
        Link around = path;
        path = Link.with(path, depth++, value);
        int whole = Catalog.instance(value.getClass());
        int shape = Catalog.shape(value.getClass());
        if (shape == Catalog.LIBRARY || (shape != Catalog.MACHINERY && !isOfState)) {
            int described = describe(whole, value);
            whole = described < 0 ? withSlots(whole, value, false) : described;
            if (described >= 0 && isOfState) {
                whole = withSlots(whole, value, true);
            }
        } else if (shape != Catalog.MACHINERY) {
            whole = withSlots(whole, value, true);
        } else if (value instanceof Scenario.Client client) {
            whole = Catalog.withPart(whole, ofPlain(client.number), true);
        } else if (value instanceof ExecutorService pool) {
            whole = Catalog.withPart(whole, ofPlain(pool.isShutdown()), true);
            if (pool instanceof ThreadPoolExecutor sized) {
                whole = Catalog.withPart(whole, ofPlain(sized.getCorePoolSize()), true);
                whole = Catalog.withPart(whole, ofPlain(sized.getMaximumPoolSize()), true);
            }
        }
        path = around;
        depth--;
        return whole;
    }

    /** By what its interface shows, which hides how it is built. Gives -1 if it has no such. */
    private int describe(int whole, Object value) {
        try {
            if (value instanceof Map<?, ?> map) {
                return withElements(whole, map.entrySet());
            } else if (value instanceof Collection<?> elements) {
                return withElements(whole, elements);
            } else if (value instanceof Map.Entry<?, ?> entry) {
                int key = Catalog.withPart(Catalog.instance(Map.Entry.class), of(entry.getKey()), true);
                return Catalog.withPart(key, of(entry.getValue()), true);
            } else if (value instanceof Iterator<?> rest) {
                return withRest(whole, rest, true);
            } else if (value instanceof Enumeration<?> rest) {
                return withRest(whole, rest.asIterator(), true);
            } else if (value instanceof BaseStream<?, ?> stream) {
                return withRest(whole, stream.sequential().iterator(), true);
            } else if (value instanceof Future<?> future) {
                return future.isDone() ? Catalog.withPart(whole, of(future.get()), true) : whole;
            } else if (value instanceof Reference<?> reference) {
                return Catalog.withPart(whole, of(reference.get()), true);
            } else if (value instanceof Class<?> type) {
                return Catalog.withPart(whole, Catalog.text(type.getName()), true);
            } else if (value instanceof CharSequence || (value instanceof Number && Catalog.isOfJdk(value.getClass()))) {
                return Catalog.withPart(whole, Catalog.text(value.toString()), true);
            }
            return -1;
        } catch (ExecutionException failed) {
            return Catalog.withPart(whole, of(failed.getCause()), true);
        } catch (Exception thrown) {
            return Catalog.withPart(whole, Catalog.thrown(thrown.getClass()), true);
        }
    }

    private int withElements(int whole, Collection<?> elements) {
        return withRest(whole, elements.iterator(), elements.spliterator().hasCharacteristics(Spliterator.ORDERED));
    }

    private int withRest(int whole, Iterator<?> rest, boolean isOrdered) {
        for (int count = 0; rest.hasNext(); count++) {
            if (count == MOST_ELEMENTS) {
                Vm.reject();
            }
            whole = Catalog.withPart(whole, of(rest.next()), isOrdered);
        }
        return whole;
    }

    private int withSlots(int whole, Object value, boolean onlyIfRead) {
        Class<?> type = value.getClass();
        boolean isArray = type.isArray();
        for (int slot = 0; slot < Vm.slots(value); slot++) {
            if (isArray || Catalog.isCompared(type, slot, onlyIfRead)) {
                int place = isArray ? 0 : slot;
                int part = Vm.holdsReference(value, slot)
                        ? of(Vm.getReference(value, slot))
                        : Catalog.bits(type, place, Vm.getBits(value, slot));
                whole = Catalog.withPart(whole, isArray ? part : Catalog.field(type, slot, part), true);
            }
        }
        return whole;
    }
}
