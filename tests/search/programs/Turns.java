import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;

/** Failures that need a known number of pre-emptions, and programs that never settle. */
public class Turns {
    static volatile int x, y;
    static volatile boolean ready;
    static final Object LOCK = new Object();
    static int plain;
    final java.util.List<String> lines = new java.util.ArrayList<>();
    long waits;

    interface Body {
        void run() throws Exception;
    }

    static void together(Body... bodies) throws Exception {
        Thread[] threads = new Thread[bodies.length];
        for (int i = 0; i < bodies.length; i++) {
            Body body = bodies[i];
            threads[i] = new Thread(() -> {
                try {
                    body.run();
                } catch (Exception e) {
                    throw new IllegalStateException(e);
                }
            });
            threads[i].start();
        }
        for (Thread each : threads) each.join();
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "lostUpdate" -> {
                together(() -> x++, () -> x++);
                assert x == 2;
            }
            case "seenHalfWay" -> together(() -> { x = 1; x = 0; }, () -> { assert x == 0; });
            case "pingPong" -> together(
                    () -> { x = 1; if (y == 1) x = 2; },
                    () -> { if (x == 1) { y = 1; assert x != 2; } });
            // The second thread is not pre-empted: it blocks, since the first was inside its lock.
            case "blocked" -> together(
                    () -> { x = 1; synchronized (LOCK) { plain++; } if (y == 1) x = 2; },
                    () -> { if (x == 1) { y = 1; synchronized (LOCK) { plain++; } assert x != 2; } });
            case "asleep" -> together(() -> { x = 1; Thread.sleep(5); x = 0; }, () -> { assert x == 0; });
            case "yielding" -> together(() -> { x = 1; Thread.yield(); x = 0; }, () -> { assert x == 0; });
            case "timedWait" -> together(
                    () -> { x = 1; plain++; new CountDownLatch(1).await(5, TimeUnit.MILLISECONDS); x = 0; },
                    () -> { assert x == 0; });
            case "spinning" -> {
                new Thread(() -> ready = true).start();
                while (!ready) { }
                assert false;
            }
            case "spinningForEver" -> together(() -> { while (!ready) { } }, () -> x++, () -> x++);
            case "many" -> {
                AtomicInteger last = new AtomicInteger();
                Body[] bodies = new Body[4];
                for (int i = 0; i < bodies.length; i++) {
                    int own = i;
                    bodies[i] = () -> {
                        for (int round = 0; round < 12; round++) last.updateAndGet(v -> v * 5 + own);
                    };
                }
                together(bodies);
            }
            case "counting" -> together(() -> { while (!ready) x++; }, () -> ready = x < 0);
            case "collecting" -> {
                Turns log = new Turns();
                together(() -> { while (!ready) log.lines.add("polled"); }, () -> ready = true);
            }
            case "countedWakeups" -> {
                Turns stats = new Turns();
                ReentrantLock lock = new ReentrantLock();
                Condition changed = lock.newCondition();
                together(() -> {
                    lock.lock();
                    while (!ready && changed.await(50, TimeUnit.MILLISECONDS)) {
                        stats.waits = Math.addExact(stats.waits, 1);
                    }
                    lock.unlock();
                }, () -> ready = true);
            }
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}
