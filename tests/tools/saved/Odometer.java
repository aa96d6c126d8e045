/** From the fifth call on, two calls can get the same number. */
public class Odometer {
    private volatile int count;

    public int next() {
        int seen;
        synchronized (this) {
            seen = count;
            if (seen < 4) {
                return count = seen + 1;
            }
        }
        return count = seen + 1;
    }
}
