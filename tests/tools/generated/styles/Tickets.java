import java.util.concurrent.atomic.AtomicInteger;

/** Final static fields whose objects change. */
class Tickets {
    private static final AtomicInteger NEXT = new AtomicInteger();
    private static final int[] SOLD = new int[1];
    final int number = NEXT.incrementAndGet();

    static int sell(int count) {
        return count > 0 ? SOLD[0] += count : new Tickets().number + SOLD[0]++;
    }
}
