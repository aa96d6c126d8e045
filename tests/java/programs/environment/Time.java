import java.time.*;
import java.util.Date;
import java.util.Random;
import java.util.concurrent.*;
import java.util.function.Supplier;
import java.util.logging.Logger;

/** The comment on each line is the verdict, then "clock" if the clock is part of the state. */
public class Time {
    static long kept;
    static volatile boolean done;

    static void pause(long millis) throws InterruptedException {
        long start = System.nanoTime();
        long wall = System.currentTimeMillis();
        Thread.sleep(millis);
        assert System.nanoTime() - start >= TimeUnit.MILLISECONDS.toNanos(millis);
        assert System.currentTimeMillis() - wall >= millis;
    }

    static void timeOut() throws InterruptedException {
        Object lock = new Object();
        long deadline = System.currentTimeMillis() + 50;
        synchronized (lock) {
            for (long left = 50; left > 0; left = deadline - System.currentTimeMillis()) {
                lock.wait(left);
            }
        }
        System.out.print("reached");
    }

    static void hurry() {
        long deadline = System.nanoTime() + TimeUnit.DAYS.toNanos(365);
        assert System.nanoTime() - deadline < 0;
    }

    static void twoJumps() {
        long first = System.nanoTime(), second = System.nanoTime(), third = System.nanoTime();
        assert first <= second && second <= third && (first == second || second == third);
    }

    static void oneClock() {
        Instant before = Instant.now();
        long millis = new Date().getTime();
        Instant after = Clock.systemUTC().instant();
        assert before.toEpochMilli() <= millis && millis <= after.toEpochMilli();
        assert !Duration.between(before, after).isNegative();
    }

    /** The other thread's sleep must be able to fall between two readings. */
    static void otherSleeper() {
        new Thread(() -> {
            try {
                Thread.sleep(7);
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        }).start();
        long start = System.currentTimeMillis();
        assert System.currentTimeMillis() - start != 7;
    }

    static void printed() throws InterruptedException {
        long start = System.nanoTime();
        Instant begun = Instant.now();
        for (int i = 0; i < 2; i++) {
            Thread.sleep(1);
            System.out.println(new Date() + ": " + (System.nanoTime() - start) / 1000);
        }
        System.out.printf("%s %.1f%n", LocalTime.now(), (System.nanoTime() - start) / 1e6);
        System.err.println(new StringBuilder().append(System.currentTimeMillis()).append('!'));
        System.out.println(Duration.between(begun, Instant.now()).toMillis());
    }

    static void aliased() {
        Object[] cell = new Object[1];
        cell[0] = System.nanoTime();
        System.out.printf("%d", cell);
    }

    static void builder() {
        StringBuilder text = new StringBuilder();
        text.append(System.nanoTime());
        kept = text.length();
    }

    static void inHandler() {
        long start = System.nanoTime();
        try {
            kept /= kept;
        } catch (ArithmeticException e) {
            kept = start;
        }
    }

    static void rate() {
        long start = System.currentTimeMillis();
        System.out.println(1000 / (System.currentTimeMillis() - start));
    }

    static void logged() {
        long took = System.nanoTime() - System.nanoTime();
        Logger.getLogger("time").info(() -> "took " + took / 1000);
    }

    static void keptBySupplier() {
        long now = System.nanoTime();
        Logger.getLogger("time").info(() -> "at " + (kept = now));
    }

    static void supplied() {
        long now = System.nanoTime();
        Supplier<Long> later = () -> now;
        kept = later.get();
    }

    static void besideRefusal() {
        System.out.println(System.nanoTime());
        if (done) Thread.enumerate(new Thread[1]);
    }

    static void spin(int times) {
        for (int i = 0; i < times; i++) {
            long end = System.nanoTime() + 1000;
            while (System.nanoTime() < end) Thread.onSpinWait();
        }
        assert false;
    }

    static void beatUntilDone() {
        new Thread(() -> done = true).start();
        long[] last = new long[1];
        while (!done) last[0] = System.nanoTime();
    }

    static void spinUntilDone() {
        new Thread(() -> done = true).start();
        long end = System.currentTimeMillis() + 1000;
        while (!done && System.currentTimeMillis() < end) Thread.onSpinWait();
    }

    /** Two waits of 100 ms take at least that long, and need take no longer. */
    static void overlap(Callable<?> wait, long least) throws Exception {
        long start = System.currentTimeMillis();
        FutureTask<?> other = new FutureTask<>(wait);
        new Thread(other).start();
        wait.call();
        other.get();
        assert System.currentTimeMillis() - start >= least;
    }

    static Object nap() throws InterruptedException {
        Thread.sleep(100);
        return null;
    }

    static Object expire() throws InterruptedException {
        return new CountDownLatch(1).await(100, TimeUnit.MILLISECONDS);
    }

    static void scheduleTwo(long least) throws Exception {
        long start = System.currentTimeMillis();
        ScheduledExecutorService pool = Executors.newScheduledThreadPool(1);
        pool.schedule(() -> {}, 100, TimeUnit.MILLISECONDS);
        pool.schedule(() -> {}, 100, TimeUnit.MILLISECONDS).get();
        pool.shutdown();
        assert System.currentTimeMillis() - start >= least;
    }

    static void randomNap() throws InterruptedException {
        long start = System.currentTimeMillis();
        Thread.sleep(new Random().nextInt(1000));
        kept = System.currentTimeMillis() - start;
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "sleep" -> pause(20); // verified clock
            case "time-out" -> timeOut(); // verified clock
            case "jump" -> hurry(); // violated clock
            case "one-jump" -> twoJumps(); // verified clock
            case "one-clock" -> oneClock(); // verified clock
            case "other-sleeper" -> otherSleeper(); // violated clock
            case "printed" -> printed(); // verified
            case "field" -> kept = System.nanoTime(); // verified clock
            case "branch" -> System.out.println(System.nanoTime() > 0); // verified clock
            case "call" -> System.out.println(Long.signum(System.nanoTime())); // verified clock
            case "slept" -> Thread.sleep(System.nanoTime() % 2); // verified clock
            case "aliased" -> aliased(); // verified clock
            case "builder" -> builder(); // verified clock
            case "handler" -> inHandler(); // verified clock
            case "divisor" -> rate(); // violated clock
            case "logged" -> logged(); // verified
            case "kept-by-supplier" -> keptBySupplier(); // verified clock
            case "supplied" -> supplied(); // verified clock
            case "beside-refusal" -> besideRefusal(); // verified
            case "busy-waits" -> spin(3); // violated clock
            case "many-busy-waits" -> spin(100); // inconclusive clock
            case "heartbeat" -> beatUntilDone(); // verified clock
            case "busy-until-done" -> spinUntilDone(); // verified clock
            case "sleeps-last" -> overlap(Time::nap, 100); // verified clock
            case "sleeps-overlap" -> overlap(Time::nap, 101); // violated clock
            case "time-outs-last" -> overlap(Time::expire, 100); // verified clock
            case "time-outs-overlap" -> overlap(Time::expire, 101); // violated clock
            case "delays-last" -> scheduleTwo(100); // verified clock
            case "delays-overlap" -> scheduleTwo(101); // violated clock
            case "random-nap" -> randomNap(); // inconclusive clock
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}
