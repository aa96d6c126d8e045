import static java.util.concurrent.TimeUnit.*;
import static org.junit.Assert.*;

import java.util.concurrent.*;
import org.junit.Test;

public class FarAhead {
    final ScheduledExecutorService pool = Executors.newScheduledThreadPool(2);
    volatile int runs;

    @Test public void neverComesDue() throws Exception { // verified
        pool.schedule(() -> runs++, 1000, HOURS);
        pool.schedule(() -> runs++, 1, MILLISECONDS).get();
        assertEquals(1, runs);
        assertEquals(1, pool.shutdownNow().size());
        assertTrue(pool.awaitTermination(5, SECONDS));
    }

    @Test public void runsOnlyOnce() throws Exception { // verified
        pool.scheduleAtFixedRate(() -> runs++, 0, 100, DAYS);
        pool.shutdown();
        assertTrue(pool.awaitTermination(5, SECONDS));
        assertTrue(runs <= 1);
    }

    @Test public void aDailyTaskMayRun() {
        pool.schedule(() -> runs++, 1, DAYS);
        assertEquals(0, runs); // exception: expected:<0> but was:<1>
    }

    @Test public void waitsInVain() throws Exception {
        pool.schedule(() -> runs++, 30, DAYS).get(); // deadlock
    }
}
