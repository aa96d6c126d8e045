import java.util.Random;
import java.util.concurrent.locks.LockSupport;

/** Varies the schedule on the real JVM. Nothing here consumes a thread's interrupt. */
final class Jitter {
    static final Random RANDOM = new Random();

    static void pause() {
        int draw = RANDOM.nextInt(16);
        if (draw < 4) {
            Thread.yield();
        } else if (draw < 8) {
            for (long end = System.nanoTime() + RANDOM.nextInt(20_000); System.nanoTime() < end; ) {
                Thread.onSpinWait();
            }
        } else if (draw < 10) {
            linger();
        }
    }

    /** Long enough, as a rule, for other threads to get as far as they can. */
    static void linger() {
        for (long end = System.nanoTime() + RANDOM.nextInt(300_000); System.nanoTime() < end; ) {
            LockSupport.parkNanos(1_000);
        }
    }

    /** For a loop that is to hit a window of a few instructions. */
    static int rounds() {
        return 5_000;
    }
}
