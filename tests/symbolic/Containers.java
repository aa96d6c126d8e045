import java.util.*;
import java.util.concurrent.*;

public class Containers {
    static class Job { int rank; }

    static class Ranked {
        private final PriorityQueue<Job> jobs = new PriorityQueue<>(Comparator.comparingInt((Job job) -> job.rank));
        int turns;

        //@ ensures \result <= 1;
        int waiting() { return jobs.size(); } // error: with a comparator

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
        boolean toArray() { return array.offer(1); } // postcondition: capacity = 1

        //@ ensures \result;
        boolean toLinked() { return linked.offer(1); } // postcondition: capacity = 1

        //@ ensures \result;
        boolean toEndless() { return endless.offer(1); } // verified

        //@ ensures \result;
        static boolean toGiven(LinkedBlockingQueue<Integer> given) { return given.offer(1); } // postcondition
    }

    static class Recent {
        private final Map<Integer, Integer> used = Collections.synchronizedMap(new LinkedHashMap<>(4, 1f, true));

        //@ requires used.size() == 2;
        //@ ensures \result;
        boolean keepsOrder() { // postcondition: in the order of access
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
        void remember(int key) { cache.put(key, key); } // error: whose state is the JDK's
    }

    static class Fixed {
        private final List<Integer> numbers = List.of(1, 2);

        void extend() { numbers.add(3); } // error: unmodifiable

        //@ ensures \result == numbers.size();
        int count() { int n = 0; for (int each : numbers) n++; return n; } // verified
    }

    //@ ensures \result <= 1;
    static int unordered(TreeSet<Job> jobs) { return jobs.size(); } // error: no natural order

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
}
