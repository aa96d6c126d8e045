import static java.util.concurrent.TimeUnit.*;
import static org.awaitility.Awaitility.await;
import static org.hamcrest.Matchers.equalTo;
import static org.junit.Assert.*;

import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import org.awaitility.core.ConditionTimeoutException;
import org.junit.Test;

public class Awaited {
    final AtomicInteger count = new AtomicInteger();
    final AtomicBoolean flag = new AtomicBoolean();
    int plain;

    static void start(Runnable task) { new Thread(task).start(); }

    @Test public void rises() { start(() -> flag.set(true)); await().untilTrue(flag); } // verified

    @Test public void asserted() { // verified
        start(count::incrementAndGet);
        start(count::incrementAndGet);
        await().atMost(1, MINUTES).untilAsserted(() -> assertEquals(2, count.get()));
        await().untilAtomic(count, equalTo(2));
    }

    @Test public void losesAnUpdate() {
        start(() -> count.set(count.get() + 1));
        start(() -> count.set(count.get() + 1));
        await().until(count::get, equalTo(2)); // exception: but was <1> within 10 seconds
    }

    @Test public void neverEnds() {
        start(count::incrementAndGet);
        await().forever().until(flag::get); // deadlock
    }

    @Test public void goesOnTooSoon() {
        start(() -> { flag.set(true); count.set(1); });
        await().untilTrue(flag);
        assertEquals(1, count.get()); // exception: expected:<1> but was:<0>
    }

    @Test public void isTooShort() {
        start(() -> flag.set(true));
        await().atMost(500, MILLISECONDS).untilTrue(flag); // exception: within 500 milliseconds
    }

    @Test(timeout = 60_000, expected = ConditionTimeoutException.class)
    public void expectsTheTimeOut() { start(count::incrementAndGet); await().atMost(2, SECONDS).untilTrue(flag); } // verified

    @Test public void countsItsPolls() { await().atMost(900, MILLISECONDS).until(() -> count.incrementAndGet() == 5); } // verified

    @Test public void waitsForTheClock() { // verified
        long end = System.currentTimeMillis() + 3000;
        await().until(() -> System.currentTimeMillis() > end);
    }

    @Test public void ignores() { // verified
        start(() -> count.set(1));
        await().ignoreException(ArithmeticException.class).until(() -> 1 / count.get() == 1);
    }

    @Test public void doesNotIgnore() {
        start(() -> count.set(1));
        await().until(() -> 1 / count.get() == 1); // exception: ArithmeticException
    }

    @Test(expected = IllegalStateException.class)
    public void getsAnotherThreadsException() { // verified
        await().until(() -> {
            if (!flag.getAndSet(true)) start(() -> { throw new IllegalStateException(); });
            return false;
        });
    }

    @Test public void missesNoException() {
        await().until(() -> {
            start(() -> { throw new IllegalStateException("late"); }); // exception: late
            return true;
        });
    }

    @Test public void besideATimer() { // verified
        ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
        timer.scheduleAtFixedRate(count::incrementAndGet, 0, 100, MILLISECONDS);
        await().until(() -> count.get() >= 10);
        timer.shutdownNow();
    }

    @Test public void besideAToggle() { // verified
        start(() -> { while (count.get() == 0) { flag.set(true); flag.set(false); } });
        await().untilTrue(flag);
        count.set(1);
    }

    @Test public void leavesATrace() { // verified
        start(() -> flag.set(true));
        await().until(() -> { plain++; return flag.get(); });
    }

    @Test public void asksForALeastTime() {
        await().atLeast(1, SECONDS).untilTrue(flag); // error: least time
    }
}
