import java.io.IOException;
import java.util.Comparator;
import java.util.function.IntPredicate;

/** Interfaces and an abstract class that the sources do not implement. */
class Sensors {
    interface Source<T> {
        T next() throws IOException;

        void skip(int count);

        void skip(long count);

        /*@ pure @*/ int size();
    }

    interface Words extends Source<String> {}

    abstract static class Device {
        int level;

        Device(int level) throws IOException {
            this.level = level;
        }

        //@ assignable level;
        //@ ensures level > \old(level);
        protected abstract void raise(int[] ignored);

        int step() {
            raise(new int[0]);
            return level;
        }
    }

    abstract class Probe {
        Probe(String name, byte kind) {}

        abstract int read();

        int twice() {
            return read() + read();
        }
    }

    static int drain(Source<Object> source) {
        try {
            if (source.size() == 0) return source.size();
            source.skip(1);
            source.skip(2L);
            return source.next() == source ? -2 : source.size();
        } catch (IOException error) {
            return -1;
        }
    }

    static void skip(Words words) {
        words.skip(words.size() > 3 ? 3 : 0);
    }

    static boolean both(IntPredicate test, int number) {
        return test.test(number) && !test.test(number);
    }

    static <T> T least(Comparator<T> order, T a, T b) {
        return order.compare(a, b) <= 0 ? a : b;
    }

    static Runnable later(int[] cell) {
        return cell.length == 0 ? () -> {} : new Runnable() {
            @Override
            public void run() {
                cell[0] = 1;
            }
        };
    }
}
