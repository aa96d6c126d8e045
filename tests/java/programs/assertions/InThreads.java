import com.google.common.truth.Truth;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.assertj.core.api.Assertions;
import org.hamcrest.MatcherAssert;
import org.hamcrest.Matchers;

/** Any thread may be the first to use the library that the argument names. */
public class InThreads {
    static void check(String library, int value) {
        switch (library) {
            case "AssertJ" -> Assertions.assertThat(List.of(value)).containsExactly(value).first().isNotNull();
            case "Hamcrest" -> MatcherAssert.assertThat(List.of(value), Matchers.contains(Matchers.greaterThan(0)));
            case "Truth" -> Truth.assertThat(List.of(value)).containsExactly(value);
            default -> {
                assert value > 0;
            }
        }
    }

    public static void main(String[] args) throws InterruptedException {
        String library = args[0];
        AtomicInteger count = new AtomicInteger();
        Runnable work = () -> {
            check(library, count.incrementAndGet());
            check(library, count.incrementAndGet());
        };
        Thread one = new Thread(work);
        Thread other = new Thread(work);
        one.start();
        other.start();
        work.run();
        one.join();
        other.join();
    }
}
