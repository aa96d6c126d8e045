import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;

/** Operations whose actions are counted. The comment on each line says how many it takes. */
public class Actions {
    static final AtomicInteger COUNT = new AtomicInteger();
    static final AtomicReference<String> TEXT = new AtomicReference<>();
    static final ReentrantLock LOCK = new ReentrantLock();
    static final ThreadLocal<String> LOCAL = new ThreadLocal<>();

    public static void main(String[] args) throws InterruptedException {
        Thread.yield();
        switch (args[0]) {
            case "nothing" -> {} // 0
            case "new-thread" -> new Thread(() -> {}, "name"); // 0
            case "set-daemon" -> new Thread().setDaemon(true); // 1
            case "new-atomic" -> new AtomicInteger(5); // 0
            case "new-condition" -> LOCK.newCondition(); // 0
            case "hold-count" -> LOCK.isHeldByCurrentThread(); // 0
            case "print" -> System.out.println(Integer.valueOf(7) + " " + 0.5); // 0
            case "thread-local" -> LOCAL.set(LOCAL.get()); // 0
            case "exception" -> new RuntimeException(new Error()).getCause(); // 0
            case "yield" -> Thread.yield(); // 1
            case "sleep" -> TimeUnit.SECONDS.sleep(1); // 1
            case "interrupted" -> Thread.interrupted(); // 1
            case "interrupt" -> Thread.currentThread().interrupt(); // 1
            case "is-alive" -> Thread.currentThread().isAlive(); // 1
            case "lock" -> LOCK.lock(); // 1
            case "lock-interruptibly" -> LOCK.lockInterruptibly(); // 1
            case "try-lock" -> LOCK.tryLock(); // 1
            case "lock-unlock" -> { LOCK.lock(); LOCK.unlock(); } // 2
            case "signal" -> { LOCK.lock(); LOCK.newCondition().signal(); } // 2
            case "get" -> COUNT.get(); // 1
            case "increment" -> COUNT.incrementAndGet(); // 1
            case "compare-and-set" -> TEXT.compareAndSet(null, "x"); // 1
            case "get-and-set" -> TEXT.getAndSet("x"); // 1
            case "update" -> COUNT.updateAndGet(x -> x + 1); // 2
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}
