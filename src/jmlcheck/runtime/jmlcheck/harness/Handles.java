package jmlcheck.harness;

import java.util.Collection;
import java.util.Iterator;
import java.util.Map;
import jmlcheck.vm.Quiet;
import jmlcheck.vm.Vm;

/** Calls on the handles and views that the object under test has returned. */
final class Handles {
    /** An iterator need not end. */
    private static final int MOST_ELEMENTS = 8;

    /** The handles that their own threads have ended. It changes only as a call begins. */
    @Quiet private static Link ended;

    private Handles() {}

    /** Ends the path unless the thread that got this result would call it. */
    static Object own(Object result) {
        if (!Catalog.isHandle(result.getClass()) || Link.keyOf(ended, result) >= 0) {
            Vm.reject();
        }
        return result;
    }

    /** For the last call on it. */
    static Object toEnd(Object result) {
        ended = Link.with(ended, 0, own(result));
        return result;
    }

    /** Only a close may be repeated. */
    static Object toClose(Object result) {
        return Link.keyOf(ended, result) >= 0 ? result : toEnd(result);
    }

    /** Ends the path unless another thread would call it. */
    static Object shared(Object result) {
        if (!Catalog.isShareable(result.getClass())) {
            Vm.reject();
        }
        return result;
    }

    /** The translator finds each method by the type of its parameter, and reports spell its name. */
    static final class Uses {
        private Uses() {}

        static void close(AutoCloseable handle) throws Exception {
            handle.close();
        }

        static void iterate(Iterator<?> iterator) {
            for (int seen = 0; seen < MOST_ELEMENTS && iterator.hasNext(); seen++) {
                iterator.next();
            }
        }

        static void iterate(Iterable<?> view) {
            iterate(view.iterator());
        }

        static void iterate(Map<?, ?> view) {
            iterate(view.entrySet());
        }

        static void clear(Collection<?> view) {
            view.clear();
        }

        static void clear(Map<?, ?> view) {
            view.clear();
        }
    }
}
