import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;

/**
 * Queries of the JDK's collections under \old. Each change alters what its clauses ask about, so
 * none holds of the current state. A clause with a bound variable under \old reads a snapshot.
 */
public class OldCollections {
    //@ ensures c.size() == \old(c.size()) + 1 && !\old(c.contains(9)) && !\old(c.isEmpty());
    //@ ensures \old(new ArrayList<>(c)).size() == 3 && !\old(List.copyOf(c)).contains(9) && \old(c.toArray()).length == 3;
    //@ ensures \old(c.stream().count()) == 3 && \old(Collections.max(c)) == 3 && \old(c.toString()).equals("[1, 2, 3]");
    //@ ensures (\forall int i; 0 <= i && i < 10; \old(c.contains(i)) == (1 <= i && i <= 3));
    //@ ensures (\forall int i; 0 <= i && i < 3; \old(c.toArray()[i]).equals(i + 1) && \old(c.size() + i) == 3 + i);
    //@ ensures (\forall int i; 0 <= i && i < 3; \old(new ArrayList<>(c).get(i)) == i + 1 && \old(List.copyOf(c).get(i)) == i + 1);
    //@ ensures (\forall int i; 0 <= i && i < 3; \old(c.stream().skip(i).count()) == 3 - i && \old(Collections.frequency(c, i + 7)) == 0);
    static void change(Collection<Integer> c) {
        c.remove(1);
        c.add(8);
        c.add(9);
    }

    //@ ensures \old(list.get(0)) == 1 && \old(list.indexOf(3)) == 2 && \old(list).size() == 4;
    //@ ensures (\forall int i; 0 <= i && i < \old(list.size()); list.get(i + 1).equals(\old(list.get(i)))); // at wrong-end
    //@ ensures (\forall int i; 1 <= i && i <= 3; \old(list.indexOf(i)) == i - 1 && \old(list.subList(0, i).contains(3)) == (i == 3));
    //@ ensures list.subList(1, 4).equals(\old(List.copyOf(list))) && \old(list.hashCode()) != list.hashCode();
    static void insert(List<Integer> list, int index) {
        list.add(index, 0);
    }

    //@ ensures \result.equals(\old(queue.peek())) && \old(queue.element()) == 1;
    //@ ensures (\forall int i; 1 <= i && i <= 3; \old(queue.peek() == i) == (i == 1));
    static Integer take(Queue<Integer> queue) {
        return queue.poll();
    }

    //@ ensures \old(map.get(1)) == 10 && \old(map.containsKey(2)) && \old(map.getOrDefault(9, -1)) == -1;
    //@ ensures \old(map.keySet().size()) == 3 && \old(map.values().contains(20)) && \old(map.keySet()).contains(9);
    //@ ensures \old(new HashMap<>(map)).get(1) == 10 && \old(Map.copyOf(map)).size() == 3 && \old(Set.copyOf(map.keySet())).contains(2);
    //@ ensures (\forall int k; 1 <= k && k <= 3; \old(map.get(k)) == 10 * k && \old(map.containsValue(10 * k))); // at stale-value
    //@ ensures (\forall int k; 0 <= k && k < 30; \old(map.keySet().contains(k)) == (1 <= k && k <= 3));
    //@ ensures (\forall int k; 1 <= k && k <= 3; \old(map.entrySet().contains(Map.entry(k, 10 * k))) && \old(map.values().contains(10 * k)));
    //@ ensures (\forall int k; 1 <= k && k <= 3; \old(new TreeMap<>(map).headMap(k).size()) == k - 1 && \old(map.keySet().stream().skip(k).count()) == 3 - k);
    //@ ensures (\forall Integer k; map.keySet().contains(k); \old(map.containsKey(k)) == (k < 4));
    static void update(Map<Integer, Integer> map) {
        map.put(1, 11);
        map.remove(2);
        for (int key = 4; key < 20; key++) {
            map.put(key, key);
        }
    }

    //@ ensures \old(map.firstKey()) == 1 && \old(map.lastEntry().getValue()) == 30;
    //@ ensures (\forall int k; 1 <= k && k <= 3; \old(map.floorKey(k)) == k && \old(map.tailMap(k).size()) == 4 - k);
    //@ ensures (\forall int k; 1 <= k && k <= 3; \old(map.descendingMap().headMap(k).size()) == 3 - k);
    static void empty(NavigableMap<Integer, Integer> map) {
        map.clear();
    }

    static final AtomicInteger count = new AtomicInteger(1);
    static final AtomicReference<String> name = new AtomicReference<>("ab");
    static final AtomicIntegerArray cells = new AtomicIntegerArray(new int[] {0, 1});
    static final LongAdder total = new LongAdder();

    //@ ensures count.get() == \old(count.get()) + 1 && \old(name.get()).equals("ab") && \old(total.sum()) == 0;
    //@ ensures \old(text.toString()).equals("ab") && \old(text.length()) == 2;
    //@ ensures \old(a.clone())[0] == 0 && \old(Arrays.copyOf(a, 1))[0] == 0 && \old(Arrays.stream(a).sum()) == 1;
    //@ ensures (\forall int i; 0 <= i && i < 2; \old(count.get() + i) == 1 + i && \old(cells.get(i)) == i && \old(total.sum() + i) == i);
    //@ ensures (\forall int i; 0 <= i && i < 2; \old(text.charAt(i)) == \old(name.get().charAt(i)) && \old(text.substring(i)).equals("ab".substring(i)));
    //@ ensures (\forall int i; 0 <= i && i < 2; \old(a.clone()[i]) == i && \old(Arrays.copyOf(a, 2)[i]) == i && \old(Arrays.binarySearch(a, i)) == i);
    //@ ensures (\forall int i; 0 <= i && i < 2; \old(text.toString().charAt(i)) == 'a' + i && \old(text.indexOf("b", i)) == 1 && \old(bits.get(i)) == (i == 1));
    static void scramble(StringBuilder text, int[] a, BitSet bits) {
        count.incrementAndGet();
        name.set("other");
        cells.set(0, 5);
        total.increment();
        text.reverse().append('c');
        Arrays.fill(a, 7);
        bits.flip(0, 2);
    }

    //@ ensures list.size() == \old(list.size()) + 1; // at unguarded
    //@ ensures (\forall int i; 0 <= i && i < \old(list.size()); list.get(i + 1) == \old(list.get(i)));
    static void prepend(List<Object> list, Object lock) {
        synchronized (lock) {
            list.add(0, new Object());
        }
    }

    static <C extends Collection<Integer>> C filled(C c) {
        Collections.addAll(c, 1, 2, 3);
        return c;
    }

    static <M extends Map<Integer, Integer>> M mapped(M map) {
        for (int key = 1; key <= 3; key++) {
            map.put(key, 10 * key);
        }
        return map;
    }

    static List<List<Integer>> lists() {
        return List.of(new ArrayList<>(), new LinkedList<>(), new CopyOnWriteArrayList<>(), new Vector<>());
    }

    static List<Queue<Integer>> queues() {
        return List.of(new ArrayDeque<>(), new PriorityQueue<>(), new ConcurrentLinkedQueue<>(),
                new ArrayBlockingQueue<>(4), new LinkedBlockingQueue<>());
    }

    static void useLists() {
        lists().forEach(list -> change(filled(list)));
        lists().forEach(list -> insert(filled(list), 0));
    }

    static void useQueues() {
        queues().forEach(queue -> change(filled(queue)));
        queues().forEach(queue -> take(filled(queue)));
    }

    static void useSets() {
        change(filled(new HashSet<>()));
        change(filled(new TreeSet<>()));
        change(filled(ConcurrentHashMap.newKeySet()));
    }

    static void useMaps() {
        update(mapped(new HashMap<>()));
        update(mapped(new TreeMap<>()));
        update(mapped(new LinkedHashMap<>()));
        update(mapped(new LinkedHashMap<>(4, 0.75f, true)));
        update(mapped(new ConcurrentHashMap<>()));
        empty(mapped(new TreeMap<>()));
    }

    static void prependTwice(Object mine, Object theirs) throws InterruptedException {
        List<Object> list = new CopyOnWriteArrayList<>();
        Thread other = new Thread(() -> prepend(list, theirs));
        other.start();
        prepend(list, mine);
        other.join();
    }

    public static void main(String[] args) throws InterruptedException {
        switch (args[0]) {
            case "lists" -> useLists(); // verified
            case "queues" -> useQueues(); // verified
            case "sets" -> useSets(); // verified
            case "maps" -> useMaps(); // verified
            case "others" -> scramble(new StringBuilder("ab"), new int[] {0, 1}, BitSet.valueOf(new long[] {2})); // verified
            case "guarded" -> prependTwice(args, args); // verified
            case "unguarded" -> prependTwice(args, new Object()); // postcondition
            case "wrong-end" -> insert(filled(new LinkedList<>()), 3); // postcondition
            case "stale-value" -> update(new HashMap<>(Map.of(1, 10, 2, 20, 3, 31))); // postcondition
        }
    }
}
