import static org.junit.jupiter.api.Assertions.*;

import java.util.concurrent.*;
import org.junit.jupiter.api.Test;

class HangTest {
    volatile int done;

    @Test void spinsOnALostUpdate() {
        for (int i = 0; i < 2; i++) new Thread(() -> done++).start();
        while (done < 2) Thread.yield();
    }

    @Test void neverReturns() {
        while (true) done = 1 - done;
    }

    @Test void leavesASpinnerBehind() {
        new Thread(() -> { while (done == 0) Thread.yield(); }).start();
    }

    @Test void guardHolds() throws Exception {
        CountDownLatch latch = new CountDownLatch(1);
        new Thread(latch::countDown).start();
        expect(latch);
    }

    @Test void guardRunsOutBesideAPoller() throws Exception {
        leavesASpinnerBehind();
        expect(new CountDownLatch(1));
    }

    @Test void readsAnAssertionError() {
        CompletableFuture<Void> stage = CompletableFuture.runAsync(() -> { throw new AssertionError(); });
        assertThrows(CompletionException.class, stage::join);
    }

    private static void expect(CountDownLatch latch) throws InterruptedException {
        assertTrue(latch.await(5, TimeUnit.SECONDS));
    }
}
