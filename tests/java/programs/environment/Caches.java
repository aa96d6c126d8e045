import java.time.*;
import java.util.*;
import java.util.concurrent.*;

/** Queries that fill one of the JDK's caches. Two threads make each: it is no race and no write. */
public class Caches {
    static final Map<String, String> WEAK = new WeakHashMap<>();
    static final Queue<Integer> QUEUE = new ArrayBlockingQueue<>(2, false, List.of(1, 2));

    //@ assignable \nothing;
    static void query(Callable<Boolean> body) {
        try {
            boolean holds = body.call();
            assert holds;
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    static boolean shuffles() {
        List<Integer> own = new ArrayList<>(List.of(1, 2));
        Collections.shuffle(own);
        return own.contains(1);
    }

    static boolean sharesOffsets() {
        ZoneOffset offset = ZoneOffset.ofHours(2);
        return offset == ZoneOffset.of("+02:00") && offset.getRules().isFixedOffset()
                && ZoneOffset.of("Z") == ZoneOffset.ofHours(0);
    }

    static boolean iterates() {
        int sum = QUEUE.iterator().next();
        for (int each : QUEUE) sum += each;
        return sum == 4;
    }

    public static void main(String[] args) {
        Callable<Boolean> body = switch (args[0]) {
            case "shuffle" -> Caches::shuffles;
            case "weak-view" -> () -> WEAK.entrySet() != null;
            case "offset" -> Caches::sharesOffsets;
            case "charset" -> () -> "\u00e9".getBytes("utf-8").length == 2;
            case "iterator" -> Caches::iterates;
            default -> throw new IllegalArgumentException(args[0]);
        };
        new Thread(() -> query(body)).start();
        query(body);
    }
}
