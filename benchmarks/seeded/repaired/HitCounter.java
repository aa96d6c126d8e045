/** The increment is made under the lock. */
public class HitCounter {
    private volatile int hits;

    public synchronized int hit() {
        return ++hits;
    }

    public int hits() {
        return hits;
    }
}
