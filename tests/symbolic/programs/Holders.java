import java.util.*;

/** What a client can do with what it has been given, or has handed over. */
public class Holders {
    public static class Order {
        public static class Line {
            private int count = 1;

            public void setCount(int count) { this.count = count; }
        }

        private final List<Line> lines = new ArrayList<>(List.of(new Line()));

        public List<Line> lines() { return Collections.unmodifiableList(lines); }

        public int perPiece(int cents) { return cents / lines.get(0).count; } // exception: .setCount(0)
    }

    public static class Names implements Iterable<String> {
        private final List<String> names = new ArrayList<>(List.of("first"));

        public Iterator<String> iterator() { return names.iterator(); }

        public String leader() { return names.get(0); } // exception: .remove()
    }

    public static class Meeting {
        private final Date start;
        private final long planned;

        public Meeting(Date start) { this.start = start; planned = start.getTime(); }

        //@ ensures \result == planned;
        public long begins() { return start.getTime(); } // postcondition: .setTime(
    }

    public static class Weights {
        private final List<String> log = new ArrayList<>();
        private final int[] weights;

        //@ requires given.length == 1 && given[0] > 0;
        public Weights(int[] given) { weights = given; }

        public int share(int total) { log.add("share"); return total / weights[0]; } // exception: [0] = 0
    }

    public static final class Port {
        private final List<Integer> numbers = new ArrayList<>();

        private Port() {}

        public static Optional<Port> open() { return Optional.of(new Port()); }

        public int number() { return numbers.get(0); } // exception: .get()
    }

    public static class Page {
        private static int size = 1;
        //@ static invariant 1 <= size && size <= 2;
        private final int[] cells = new int[size];

        public static void widen() { size = 2; }

        public int last() { return cells[size - 1]; } // exception: Page.widen()
    }

    public static class Bell {
        private final List<String> guests = new ArrayList<>(List.of("host"));

        public Runnable leaving() { return () -> guests.clear(); }

        public String host() { return guests.get(0); } // exception: .run()
    }

    public static final class Spot {
        private final int x, y;

        public Spot(int x, int y) { this.x = x; this.y = y; }

        //@ also ensures \result ==> ((Spot) other).y == y;
        public boolean equals(/*@ nullable @*/ Object other) { // postcondition
            return other != null && getClass() == other.getClass() && ((Spot) other).x == x;
        }
    }

    static class Gauge {
        int level;
        final int[] marks = new int[1];
        //@ invariant level >= 0 && marks.length == 1 && marks[0] >= 0;
    }

    //@ requires n >= 0;
    static void lower(Gauge gauge, int n) { // invariant
        //@ maintaining i >= 0;
        for (int i = 0; i < n; i++) gauge.level = -1;
    }

    static void refuse(Gauge gauge) { gauge.marks[0] = -1; throw new IllegalStateException(); } // invariant

    //@ ensures \result <= 1;
    static int gathered(int n) { // postcondition
        Set<Integer> seen = new HashSet<>();
        //@ maintaining i >= 0;
        for (int i = 0; i < n; i++) seen.add(i);
        return seen.size();
    }

    static <T extends Number & Comparable<T>> int order(T a, T b) { return a.compareTo(b); } // verified

    static int against(Comparable<String> word) { return word.compareTo("a"); } // verified

    static int spelling(Enum<?> constant) { return constant.name().length(); } // verified
}
