import java.util.*;
import java.util.concurrent.*;

public class Containers {
    static class Job { int rank; }

    static class Ranked {
        private final PriorityQueue<Job> jobs = new PriorityQueue<>(Comparator.comparingInt((Job job) -> job.rank));
        int turns;

        void enlist(Job job) { jobs.add(job); }

        //@ ensures \result <= 1;
        int waiting() { return jobs.size(); } // postcondition: .enlist(

        //@ ensures turns > \old(turns);
        void untouched() { turns++; } // postcondition
    }

    static class Least {
        private final Queue<Integer> numbers = new PriorityQueue<>();

        //@ requires numbers.size() == 1;
        //@ ensures numbers.peek() == \old(numbers.peek().intValue());
        void last(int number) { numbers.add(number); } // postcondition

        //@ ensures numbers.peek() <= number;
        void sorted(int number) { numbers.add(number); } // verified
    }

    static class Bounded {
        private final BlockingQueue<Integer> array = new ArrayBlockingQueue<>(2);
        private final Queue<Integer> linked = new LinkedBlockingQueue<>(2);
        private final BlockingQueue<Integer> endless = new LinkedBlockingQueue<>();

        //@ ensures \result;
        boolean toArray() { return array.offer(1); } // postcondition: toArray()

        //@ ensures \result == \old(array.size() < 2);
        boolean hasRoom() { return array.offer(1); } // verified

        //@ ensures \result;
        boolean toLinked() { return linked.offer(1); } // postcondition: toLinked()

        //@ ensures \result;
        boolean toEndless() { return endless.offer(1); } // verified

        //@ ensures \result;
        static boolean toGiven(LinkedBlockingQueue<Integer> given) { return given.offer(1); } // postcondition
    }

    static class Recent {
        private final Map<Integer, Integer> used = Collections.synchronizedMap(new LinkedHashMap<>(4, 1f, true));

        void use(int key) { used.put(key, key); }

        //@ requires used.size() == 2;
        //@ ensures \result;
        boolean keepsOrder() { // postcondition: .use(
            Integer first = used.keySet().iterator().next();
            used.get(first);
            return first.equals(used.keySet().iterator().next());
        }
    }

    static class Evicting {
        private final Map<Integer, Integer> cache = new LinkedHashMap<>() {
            @Override
            protected boolean removeEldestEntry(Map.Entry<Integer, Integer> eldest) { return size() > 1; }
        };

        //@ ensures cache.size() >= \old(cache.size());
        void remember(int key) { cache.put(key, key); } // verified
    }

    static class Fixed {
        private final List<Integer> numbers = List.of(1, 2);

        void extend() { numbers.add(3); } // exception

        //@ ensures \result == numbers.size();
        int count() { int n = 0; for (int each : numbers) n++; return n; } // verified
    }

    //@ ensures \result <= 1;
    static int unordered(TreeSet<Job> jobs) { return jobs.size(); } // postcondition: new TreeSet(some Comparator#1)

    //@ requires !sink.isEmpty();
    //@ ensures \result;
    static boolean isNumber(List<? super Integer> sink) { return sink.get(0) instanceof Integer; } // postcondition

    static class Key implements Comparable<Key> {
        int rank;

        public /*@ pure @*/ int compareTo(Key other) { return Integer.compare(rank, other.rank); }
    }

    record Natural(Key key) {
        Natural { if (key.rank < 0) throw new IllegalArgumentException(); }
    }

    //@ ensures \result;
    static boolean moved(Key key, TreeSet<Key> keys) { // postcondition
        key.rank += 5;
        return keys.size() < 2 || keys.first().rank < keys.last().rank;
    }

    //@ ensures \result >= 0;
    static int lowered(Key key, Natural natural) { key.rank = -1; return natural.key().rank; } // postcondition

    static class Indirect {
        private final Queue<Integer> made = make();
        private final Queue<Integer> passed;
        private final Map<Integer, Queue<Integer>> nested = new HashMap<>();
        private final Set<Integer> keys = nested.keySet();

        Indirect() { this(new ArrayBlockingQueue<>(1)); }

        private Indirect(Queue<Integer> passed) { this.passed = passed; }

        private static Queue<Integer> make() { return new PriorityQueue<>(); }

        //@ ensures made.peek() <= number;
        void byFactory(int number) { made.add(number); } // verified

        //@ requires passed != made;
        //@ ensures \result;
        boolean byParameter() { return passed.offer(1); } // postcondition

        //@ ensures \result;
        boolean inside() { return nested.computeIfAbsent(0, key -> new LinkedBlockingQueue<>(1)).offer(1); } // postcondition

        void byView(int key) { keys.add(key); } // exception
    }

    static class Apart {
        private final List<Integer> one = new ArrayList<>(), other = new ArrayList<>(), none = List.of();
        private final Queue<Integer> line = new LinkedList<>();

        //@ ensures other.size() == \old(other.size()) && none.size() == \old(none.size());
        void separate() { one.add(1); } // verified

        //@ ensures given.size() == \old(given.size());
        void shared(Queue<Integer> given) { given.size(); line.add(1); } // verified

        //@ ensures given.size() == \old(given.size());
        static void passed(List<Integer> given, Queue<Integer> other) { given.size(); other.add(1); } // postcondition: LinkedList

        void absent() { if (none.isEmpty()) none.remove("x"); } // exception

        boolean hasNull() { return none.contains(null); } // exception
    }

    record Copied(List<Integer> numbers) {
        Copied { numbers = List.copyOf(numbers); }

        //@ ensures \result < 2;
        int length() { return numbers.size(); } // postcondition
    }

    static class Wrapped {
        private final List<Integer> inner = new LinkedList<>(), outer = Collections.unmodifiableList(inner);
        private final List<Integer> blank = List.of(), empty = List.of();

        void behind() { int size = outer.size(); inner.add(1); assert outer.size() == size; } // assertion

        void singletons() { assert blank != empty; } // assertion
    }

    record Chain(/*@ nullable @*/ Chain rest) {
        //@ ensures \result > 0;
        int links() { return rest == null ? 1 : 1 + rest.links(); } // verified
    }
}
