import java.util.ArrayList;
import java.util.List;

/** Stubs that earlier calls use, and a static list that is not final. */
public class Bell {
    public interface Listener {
        void hear(Bell bell, int count);
    }

    abstract static class Log {
        private final List<Integer> seen = new ArrayList<>();

        Log(int first) {
            seen.add(first);
        }

        abstract boolean keeps(int number);

        int note(int number) {
            if (keeps(number)) seen.add(number);
            return seen.size();
        }
    }

    static class Rung {
        private static List<Integer> counts = new ArrayList<>();

        static int add(int count) {
            counts.add(count);
            return counts.size();
        }
    }

    private final List<Integer> heard = new ArrayList<>();
    private final Listener listener;

    //@ ensures heard.isEmpty();
    public Bell(Listener listener) {
        this.listener = listener;
        listener.hear(this, 0);
    }

    public int ring(int count) {
        heard.add(count);
        listener.hear(this, count);
        return heard.size();
    }
}
