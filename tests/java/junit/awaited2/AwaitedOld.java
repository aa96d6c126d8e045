import static org.awaitility.Awaitility.await;
import static org.hamcrest.Matchers.*;
import static org.junit.Assert.*;

import java.util.concurrent.atomic.*;
import org.awaitility.Duration;
import org.awaitility.core.ConditionTimeoutException;
import org.junit.Test;

public class AwaitedOld {
    final AtomicInteger count = new AtomicInteger();
    final AtomicBoolean flag = new AtomicBoolean();

    static void start(Runnable task) { new Thread(task).start(); }

    @Test public void rises() { start(() -> flag.set(true)); await().untilTrue(flag); } // verified

    @Test public void asserted() { // verified
        start(count::incrementAndGet);
        await().until(() -> assertEquals(1, count.get()));
    }

    @Test public void ignores() { // verified
        start(count::incrementAndGet);
        await().ignoreExceptions().until(() -> 1 / count.get() == 1);
    }

    @Test(expected = ConditionTimeoutException.class) public void timesOut() { // verified
        await().atMost(Duration.TWO_HUNDRED_MILLISECONDS).untilTrue(flag);
    }

    @Test public void losesAnUpdate() {
        start(() -> count.set(count.get() + 1));
        start(() -> count.set(count.get() + 1));
        await().untilAtomic(count, greaterThan(1)); // exception: within 10 seconds
    }

    @Test public void divides() {
        start(count::incrementAndGet);
        await().until(() -> 1 / count.get() == 1); // exception: ArithmeticException
    }
}
