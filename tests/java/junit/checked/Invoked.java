import static org.junit.jupiter.api.Assertions.*;

import java.util.concurrent.*;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.*;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.*;

class Invoked {
    static class Pool implements ParameterResolver {
        public boolean supportsParameter(ParameterContext p, ExtensionContext c) { return p.getIndex() == 1; }
        public Object resolveParameter(ParameterContext p, ExtensionContext c) { return Executors.newFixedThreadPool(1); }
    }

    static Stream<Consumer<AtomicInteger>> right() { return Stream.of(AtomicInteger::incrementAndGet, n -> n.addAndGet(1)); }
    static Stream<Consumer<AtomicInteger>> wrong() { return Stream.of(n -> n.set(n.get() + 1)); }

    static int twice(Consumer<AtomicInteger> add, ExecutorService pool) throws Exception {
        AtomicInteger count = new AtomicInteger();
        Future<?> other = pool.submit(() -> add.accept(count));
        add.accept(count);
        other.get(5, TimeUnit.SECONDS);
        return count.get();
    }

    @ParameterizedTest @MethodSource("right") @ExtendWith(Pool.class)
    void all(Consumer<AtomicInteger> add, ExecutorService pool) throws Exception { assertEquals(2, twice(add, pool)); } // verified

    @ParameterizedTest @MethodSource({"right", "wrong"}) @ExtendWith(Pool.class)
    void last(Consumer<AtomicInteger> add, ExecutorService pool) throws Exception {
        assertEquals(2, twice(add, pool)); // exception: but was: <1>
    }

    @ParameterizedTest @MethodSource("right")
    void hangs(Object unused) throws Exception {
        new CountDownLatch(1).await(); // deadlock
    }

    @ParameterizedTest @MethodSource("right")
    void neverRuns(Object unused) { org.junit.jupiter.api.Assumptions.assumeTrue(false); } // inconclusive

    @org.junit.runner.RunWith(org.junit.runners.Parameterized.class)
    public static class Four {
        @org.junit.runners.Parameterized.Parameters public static Object[] locking() { return new Object[] {true, false}; }
        @org.junit.Rule public org.junit.rules.Timeout limit = org.junit.rules.Timeout.seconds(5);
        final boolean isLocking;
        int count;
        public Four(boolean isLocking) { this.isLocking = isLocking; }

        void add() {
            if (isLocking) synchronized (this) { count++; }
            else count++; // race
        }

        @org.junit.Test public void neverRuns() { org.junit.Assume.assumeTrue(false); } // inconclusive

        @org.junit.Test public void test() throws Exception {
            Thread other = new Thread(this::add);
            other.start();
            add();
            other.join();
        }
    }
}

class OfThree {
    public static class Guarded extends junit.framework.TestCase {
        public void testOpens() throws Exception { CountDownLatch latch = new CountDownLatch(1); // verified
            new Thread(latch::countDown).start();
            assertTrue(latch.await(5, TimeUnit.SECONDS));
        }
    }
}
