import java.util.*;
import java.util.concurrent.*;

/** Each scenario ends with a formula, and whether it holds. */
public class Watched {
    static final class Key {
        int id;

        Key(int id) { this.id = id; }

        @Override public int hashCode() { return id; }
    }

    static final Map<Object, Integer> map = Collections.synchronizedMap(new HashMap<>(2));
    static final List<Integer> list = Collections.synchronizedList(new ArrayList<>(List.of(1, 2, 3)));
    static final Vector<Integer> vector = new Vector<>(List.of(1, 2, 3));
    static final Hashtable<Integer, Integer> table = new Hashtable<>(1);
    static final StringBuffer text = new StringBuffer("abc");
    static final BlockingQueue<Integer> queue = new LinkedBlockingQueue<>();
    static final Map<Integer, Integer> concurrent = new ConcurrentHashMap<>(1);
    static final List<Integer> others = new CopyOnWriteArrayList<>();
    static volatile int phase;
    static Map<Object, Integer> batch;

    static void both(Runnable first, Runnable second) throws InterruptedException {
        Thread other = new Thread(first);
        other.start();
        second.run();
        other.join();
    }

    static void fill(Map<? super Integer, Integer> target) {
        target.put(0, 0);
        phase = 1;
        for (int i = 1; i < 4; i++) target.put(i, i);
    }

    static void removeFirst() {
        synchronized (list) {
            Iterator<Integer> each = list.iterator();
            each.next();
            each.remove();
        }
    }

    static int flash() {
        phase = 1;
        phase = 0;
        return 0;
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "resize" -> fill(map); // holds: G {phase == 1 ==> map.containsKey(0)}
            case "rehash" -> fill(table); // holds: G {phase == 1 ==> table.containsKey(0)}
            case "transfer" -> fill(concurrent); // holds: G {phase == 1 ==> concurrent.containsKey(0)}
            case "shift" -> vector.add(0, 0); // holds: G {vector.contains(3) && vector.indexOf(2) == vector.lastIndexOf(2)}
            case "reverse" -> text.reverse(); // holds: G {text.indexOf("a") >= 0}
            case "iterator" -> removeFirst(); // holds: G {list.indexOf(2) == list.lastIndexOf(2)}
            case "hash-code" -> { batch = Map.of(new Key(1), 1, new Key(2), 2); both(() -> map.putAll(batch), Watched::flash); } // holds: G {map.size() != 1}
            case "two-atoms" -> both(() -> map.put(1, 1), Watched::flash); // holds: G ({phase == 1 && map.size() < 2} <-> {phase == 1})
            case "seen-early" -> both(() -> queue.add(1), () -> phase = queue.size()); // holds: G ({phase == 1} -> {queue.contains(1)})
            case "whole" -> { map.put(1, 1); map.remove(1); } // fails: G {map.isEmpty()}
            case "own-lock" -> { synchronized (map) { map.put(1, 1); map.remove(1); } } // fails: G {map.isEmpty()}
            case "other-call" -> { synchronized (map) { map.put(1, 1); others.add(1); map.clear(); } } // fails: G {map.isEmpty() || !others.isEmpty()}
            case "callback" -> list.replaceAll(n -> flash()); // fails: G {phase == 0 || list.get(0) == 1}
            case "meanwhile" -> both(() -> list.clear(), Watched::flash); // fails: G {phase == 0 || !list.isEmpty()}
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}
