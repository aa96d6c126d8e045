import java.util.*;
import java.util.concurrent.ConcurrentHashMap;

/** Identity hashes and iteration orders. The comment on each line is the verdict, or the violation's kind. */
public class Identities {
    enum Step { OPEN, WRITE, CLOSE }

    record Key(Step step) {}

    static volatile Object instance;
    static volatile boolean stop;

    static Object lazily() {
        if (instance == null) instance = new Object();
        return instance;
    }

    static void twice(Runnable body) throws InterruptedException {
        Thread other = new Thread(body);
        other.start();
        body.run();
        other.join();
    }

    static void names() throws InterruptedException {
        Set<String> seen = ConcurrentHashMap.newKeySet();
        twice(() -> seen.add(lazily().toString()));
        assert seen.size() == 1;
    }

    static void distinct() throws InterruptedException {
        Set<Integer> seen = ConcurrentHashMap.newKeySet();
        twice(() -> {
            for (int i = 0; i < 2; i++) {
                // A table asks first, and the program only later.
                Object key = new Object();
                new HashSet<>().add(key);
                seen.add(Objects.hash(key));
            }
        });
        assert seen.size() == 4;
    }

    static void untilStopped(Runnable body) {
        new Thread(() -> stop = true).start();
        while (!stop) body.run();
    }

    static void churn(Map<Object, Object> map) {
        Object key = new Object();
        map.put(key, key);
        map.remove(key);
    }

    static <T> void precedes(Iterable<T> all, T first, T second) {
        List<T> order = new ArrayList<>();
        all.forEach(order::add);
        assert order.indexOf(first) < order.indexOf(second);
    }

    static <T> void keysPrecede(Map<T, Integer> map, T first, T second) {
        map.put(first, 1);
        map.put(second, 2);
        precedes(map.keySet(), first, second);
    }

    static void steady(Set<?> set) {
        List<Object> once = new ArrayList<>(set), again = new ArrayList<>();
        for (Object each : set) again.add(each);
        assert once.equals(again) && once.equals(set.stream().toList()) && set.containsAll(once);
        System.out.print(once);
    }

    static void listeners() {
        Runnable first = () -> {}, second = () -> {};
        keysPrecede(new HashMap<>(), first, second);
    }

    public static void main(String[] args) throws Exception {
        Object a = new Object(), b = new Object();
        switch (args[0]) {
            case "to-string" -> names(); // assertion
            case "distinct" -> distinct(); // verified
            case "churn" -> untilStopped(() -> churn(new HashMap<>())); // verified
            case "churn-concurrent" -> untilStopped(() -> churn(new ConcurrentHashMap<>())); // verified
            case "printed" -> untilStopped(() -> System.out.println(new Object())); // verified
            case "printed-in-text" -> untilStopped(() -> System.out.println("made " + new Object())); // verified
            case "printed-hash" -> untilStopped(() -> System.out.println(new Object().hashCode())); // verified
            case "set-of" -> steady(Set.of(1, 2, 3)); // verified
            case "enum-set" -> steady(new HashSet<>(List.of(Step.values()))); // verified
            case "pair" -> precedes(Set.of("a", "b"), "a", "b"); // assertion
            case "pair-reversed" -> precedes(Set.of("a", "b"), "b", "a"); // assertion
            case "map-of" -> precedes(Map.of(1, 1, 2, 2, 3, 3).keySet(), 1, 3); // assertion
            case "copy" -> precedes(Set.copyOf(List.of(0, 1, 2)), 0, 2); // assertion
            case "set-of-objects" -> precedes(Set.of(a, b, "c"), a, b); // assertion
            case "hash-map" -> keysPrecede(new HashMap<>(), a, b); // assertion
            case "concurrent-map" -> keysPrecede(new ConcurrentHashMap<>(), a, b); // assertion
            case "identity-map" -> keysPrecede(new IdentityHashMap<>(), a, b); // assertion
            case "weak-map" -> keysPrecede(new WeakHashMap<>(), b, a); // assertion
            case "hashtable" -> keysPrecede(new Hashtable<>(), b, a); // assertion
            case "enums" -> keysPrecede(new HashMap<>(), Step.OPEN, Step.CLOSE); // assertion
            case "records" -> keysPrecede(new HashMap<>(), new Key(Step.OPEN), new Key(Step.CLOSE)); // assertion
            case "lambdas" -> listeners(); // assertion
            case "linked" -> keysPrecede(new LinkedHashMap<>(), a, b); // verified
            case "enum-map" -> keysPrecede(new EnumMap<>(Step.class), Step.OPEN, Step.CLOSE); // verified
            case "values" -> keysPrecede(new HashMap<>(Map.of(a, 0)), 1, 2); // verified
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}
