import static org.junit.jupiter.api.Assertions.*;

import java.lang.ref.WeakReference;
import java.util.Set;
import org.junit.jupiter.api.Test;

class Calm {
    @Test void isQuick() { // verified
        long start = System.currentTimeMillis();
        assertTrue(System.currentTimeMillis() - start < 1000);
    }

    @Test void isSlowOnceItHasThreads() {
        long start = System.currentTimeMillis();
        assertTrue(System.currentTimeMillis() - start == 0); // exception
        new Thread().start();
    }

    @Test void waitsBusily() { // verified
        long start = System.nanoTime();
        while (System.nanoTime() - start < 50_000_000) {}
        assertTrue(System.nanoTime() - start < 60_000_000);
    }

    @Test void collectsOnRequest() { // verified
        WeakReference<Object> weak = new WeakReference<>(new Object());
        assertNotNull(weak.get());
        System.gc();
        assertNull(weak.get());
    }

    @Test void countsOnAnOrder() {
        assertEquals(Set.of("a", "b").iterator().next(), "a"); // exception
    }
}
