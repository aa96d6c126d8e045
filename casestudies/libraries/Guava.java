import com.google.common.base.Supplier;
import com.google.common.base.Suppliers;
import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.util.concurrent.MoreExecutors;
import com.google.common.util.concurrent.SettableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/** Guava's thread-safe classes. The argument names a scenario. */
public class Guava {
    static void together(Runnable first, Runnable second) throws InterruptedException {
        Thread other = new Thread(first);
        other.start();
        second.run();
        other.join();
    }

    /** Double-checked locking: the value is computed once, and both threads get it. */
    static void memoize() throws InterruptedException {
        AtomicInteger calls = new AtomicInteger();
        Supplier<Integer> once = Suppliers.memoize(calls::incrementAndGet);
        Runnable ask = () -> {
            assert once.get() == 1;
        };
        together(ask, ask);
        assert calls.get() == 1;
    }

    /** A count that falls to zero leaves the map, and must not take an addition with it. */
    static void multiset() throws InterruptedException {
        ConcurrentHashMultiset<String> words = ConcurrentHashMultiset.create();
        words.add("a");
        together(() -> words.add("a"), () -> words.remove("a"));
        assert words.count("a") == 1;
    }

    /** Of completing and cancelling, exactly one wins, and a listener runs once. */
    static void future() throws InterruptedException {
        SettableFuture<String> future = SettableFuture.create();
        AtomicInteger heard = new AtomicInteger();
        boolean[] won = new boolean[2];
        together(() -> won[0] = future.set("done"), () -> {
            future.addListener(heard::incrementAndGet, MoreExecutors.directExecutor());
            won[1] = future.cancel(false);
        });
        assert won[0] != won[1] && won[1] == future.isCancelled();
        assert heard.get() == 1;
    }

    public static void main(String[] args) throws InterruptedException {
        switch (args[0]) {
            case "memoize" -> memoize();
            case "multiset" -> multiset();
            case "future" -> future();
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}
