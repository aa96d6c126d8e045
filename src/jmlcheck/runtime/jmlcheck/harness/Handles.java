package jmlcheck.harness;

import java.util.Collection;
import java.util.Iterator;
import java.util.Map;
import jmlcheck.vm.Vm;

/** Calls on the handles and views that the object under test has returned. */
final class Handles {
    /** An iterator need not end. */
    private static final int MOST_ELEMENTS = 8;

    private Handles() {}

    /** Ends the path unless the thread that got this result would call it. */
    static Object own(Object result) {
        if (!Catalog.isHandle(result.getClass())) {
            Vm.reject();
        }
        return result;
    }

    /** The same for any other thread. */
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
