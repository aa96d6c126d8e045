import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.commons.pool2.impl.GenericObjectPool;

/** Repeats the two calls of Invalidate on a real JVM, until the borrower is left waiting. */
public class Stress {
    static final AtomicReference<GenericObjectPool<String>> TO_BORROW_FROM = new AtomicReference<>();
    static volatile long borrowed;

    static void borrowAgainAndAgain() {
        while (true) {
            GenericObjectPool<String> pool = TO_BORROW_FROM.getAndSet(null);
            if (pool != null) {
                try {
                    pool.borrowObject();
                } catch (Exception e) {
                    throw new IllegalStateException(e);
                }
                borrowed++;
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Thread borrower = new Thread(Stress::borrowAgainAndAgain);
        borrower.setDaemon(true);
        borrower.start();
        for (long round = 1; ; round++) {
            GenericObjectPool<String> pool = Invalidate.poolOfOne();
            String broken = pool.borrowObject();
            TO_BORROW_FROM.set(pool);
            for (int delay = ThreadLocalRandom.current().nextInt(40); delay > 0; delay--) {
                Thread.onSpinWait();
            }
            pool.invalidateObject(broken);
            for (long start = System.nanoTime(); borrowed < round; Thread.onSpinWait()) {
                if (System.nanoTime() - start > 3_000_000_000L && borrower.getState() == Thread.State.WAITING) {
                    System.out.printf("round %d hangs: %d active, %d idle, %d waiting%n",
                            round, pool.getNumActive(), pool.getNumIdle(), pool.getNumWaiters());
                    return;
                }
            }
        }
    }
}
