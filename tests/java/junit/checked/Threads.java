import static org.junit.jupiter.api.Assertions.*;

import java.util.concurrent.*;
import java.util.concurrent.atomic.AtomicInteger;
import jmlcheck.Verify;
import org.junit.jupiter.api.*;

class Threads {
    final AtomicInteger count = new AtomicInteger();
    volatile boolean isOver;
    int plain;

    @AfterEach void end() { isOver = true; }

    @Test void lostUpdate() throws Exception {
        Thread other = new Thread(() -> count.set(count.get() + 1));
        other.start();
        count.set(count.get() + 1);
        other.join();
        assertEquals(2, count.get()); // exception: expected: <2> but was: <1>
    }

    @Test void failsAfterTheTestReturned() {
        new Thread(() -> {
            count.incrementAndGet();
            synchronized (this) {
                count.incrementAndGet();
            }
            fail("late"); // exception: late
        }).start();
    }

    @Test void failsOnSeeingTheTearDown() {
        new Thread(() -> assertFalse(isOver, "over")).start(); // exception: over
    }

    @Test void failsOnceWoken() {
        CountDownLatch latch = new CountDownLatch(1);
        Executors.newSingleThreadExecutor().submit(() -> {
            latch.await();
            return fail("woken"); // exception: woken
        });
        latch.countDown();
    }

    @Test void racesWithTheTest() {
        new Thread(() -> plain++).start(); // race: plain
        plain++;
    }

    @Test void failsInAFuture() {
        Executors.newSingleThreadExecutor().submit(() -> assertTrue(false, "kept")); // exception: kept
    }

    @Test void failsInAStage() {
        CompletableFuture.runAsync(() -> org.junit.Assert.fail("staged")); // exception: staged
    }

    @Test void failsInAForkJoinTask() {
        ForkJoinPool.commonPool().submit(() -> assertNull("forked")); // exception: forked
    }

    @Test void failsInAScheduledTask() {
        Executors.newScheduledThreadPool(1).schedule(() -> assertNull("due"), 1, TimeUnit.SECONDS); // exception: due
    }

    @Test void leavesAPoolRunning() throws Exception { // verified
        Executors.newFixedThreadPool(2).submit(() -> assertFalse(Thread.currentThread().isDaemon())).get();
    }

    @Test @Timeout(1) void waitsForEver() throws Exception {
        new CountDownLatch(1).await(); // deadlock: main
    }

    @Test void leavesADeadlockBehind() {
        Object a = new Object(), b = new Object();
        new Thread(() -> lockBoth(a, b)).start();
        new Thread(() -> lockBoth(b, a)).start();
    }

    static void lockBoth(Object first, Object second) {
        synchronized (first) { synchronized (second) {} } // deadlock: never
    }

    @Test void assumesSometimes() { // verified
        boolean choice = Verify.chooseBoolean();
        Assumptions.assumeTrue(choice);
        assertTrue(choice);
    }

    @Test @Timeout(1) void spinsForEver() {
        while (!isOver) {} // deadlock: hang
        fail();
    }

    @Test void exits() { // inconclusive
        System.exit(0);
    }

    static class TearDownNeverEnds {
        @AfterEach void spin() { while (true) {} }
        @Test void test() { fail("first"); } // exception: first
    }

    public static class Four {
        @org.junit.Test(expected = Error.class)
        public void throwsNothing() { // exception: expected java.lang.Error, but nothing was thrown
            Math.abs(1);
        }
    }
}
