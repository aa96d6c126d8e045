/** The length is worked out under the lock. */
public class Span {
    private volatile int start;
    private volatile int end = 10;

    public synchronized void shift(int distance) {
        start += distance;
        end += distance;
    }

    public synchronized int length() {
        return end - start;
    }
}
