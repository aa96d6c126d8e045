import java.util.concurrent.atomic.AtomicInteger;

/** A compare-and-set that fails is tried again. */
public class HighWaterMark {
    private final AtomicInteger highest = new AtomicInteger();

    public void offer(int level) {
        int seen = highest.get();
        while (level > seen && !highest.compareAndSet(seen, level)) {
            seen = highest.get();
        }
    }

    public int highest() {
        return highest.get();
    }
}
