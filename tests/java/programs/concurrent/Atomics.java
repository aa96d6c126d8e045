import java.util.concurrent.atomic.*;

/** The atomic classes. Each scenario prints its outcome in one piece. */
public class Atomics {
    static final AtomicInteger COUNT = new AtomicInteger();
    static final AtomicLong TOTAL = new AtomicLong();
    static final AtomicBoolean BUSY = new AtomicBoolean();
    static final AtomicReference<String> TEXT = new AtomicReference<>("");
    static int plain;

    static void twice(Runnable body) throws InterruptedException {
        Thread other = new Thread(body);
        other.start();
        body.run();
        other.join();
        System.out.print(COUNT + " " + TOTAL + " " + TEXT.get().length() + " " + plain);
    }

    static void adds() {
        COUNT.incrementAndGet();
        TOTAL.addAndGet(1L << 32);
    }

    static void spinLock() {
        while (BUSY.getAndSet(true)) Thread.onSpinWait();
        plain++;
        BUSY.set(false);
    }

    static void oneWinner() {
        if (TEXT.compareAndSet("", "won")) plain++;
    }

    /** The function counts its own calls. */
    static void retries() {
        TEXT.updateAndGet(text -> {
            COUNT.incrementAndGet();
            return text + "x";
        });
    }

    static void weakRetried() {
        int seen;
        do {
            seen = COUNT.get();
        } while (!COUNT.weakCompareAndSetVolatile(seen, seen + 1));
    }

    static void weakModes() {
        COUNT.lazySet(1);
        TOTAL.setRelease(COUNT.getAcquire() + 1);
        TEXT.setOpaque("x" + TOTAL.getPlain());
        System.out.print(TEXT.compareAndExchangeAcquire(null, null));
    }

    public static void main(String[] args) throws InterruptedException {
        switch (args[0]) {
            case "adds" -> twice(Atomics::adds);
            case "get-then-set" -> twice(() -> COUNT.set(COUNT.get() + 1));
            case "spin-lock" -> twice(Atomics::spinLock);
            case "one-winner" -> twice(Atomics::oneWinner);
            case "retries" -> twice(Atomics::retries);
            case "weak-retried" -> twice(Atomics::weakRetried);
            case "weak-fails" -> System.out.print(BUSY.weakCompareAndSetVolatile(false, true) + " " + BUSY);
            case "weak-modes" -> weakModes();
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}
