import java.util.*;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** What was true once, or of one object, need not stay true. */
public class Changes {
    static class Job {
        int priority;
    }

    interface Rule {
        /*@ pure @*/ boolean allows(Job job);
    }

    //@ requires rule.allows(job);
    //@ ensures rule.allows(job);
    static void demote(Rule rule, Job job) { job.priority = 0; } // inconclusive

    //@ requires rule.allows(job) && job != other;
    //@ ensures rule.allows(job);
    static void spare(Rule rule, Job job, Job other) { other.priority = 0; } // verified

    //@ requires order.compare(one, other) <= 0;
    //@ ensures order.compare(one, other) <= 0;
    static void raise(Comparator<Job> order, Job one, Job other) { one.priority = 9; } // inconclusive

    static class Table {
        //@ invariant 1 <= columns && columns <= 3;
        private int columns = 1;

        void widen() { if (columns < 3) columns++; }

        class Row {
            final int[] cells = new int[columns];

            /*@ pure @*/ Table table() { return Table.this; }
        }

        //@ requires row.table() == this;
        int last(Row row) { return row.cells[columns - 1]; } // exception: .widen()
    }

    static class Buffer {
        static int slots = 2;
        private final int[] cells = new int[slots];

        //@ requires slots > 0;
        int end() { return cells[slots - 1]; } // exception: Buffer.slots =
    }

    static class Ticket {
        private static final AtomicInteger EPOCH = new AtomicInteger();
        private final int born = EPOCH.get();

        static void expire() { EPOCH.incrementAndGet(); }

        //@ ensures \result;
        boolean isValid() { return born == EPOCH.get(); } // postcondition
    }

    static class Board {
        final int[][] cells = new int[2][2];
        final Job job = new Job();
        //@ invariant cells.length == 2 && cells[0] != null && cells[0].length == 2 && cells[0][0] >= 0;
        //@ invariant job.priority >= 0;
    }

    static void stain(Board board) { board.cells[0][0] = -1; } // invariant

    static void sink(Board board) { board.job.priority = -1; } // invariant

    static class Grid {
        private final int[][] cells = new int[2][2];

        void mark() { cells[1][1] = 1; } // verified

        //@ ensures \result < 40;
        int corner() { return cells[1][1]; } // postcondition
    }

    //@ ensures \result;
    static boolean gather(char[] letters) { // postcondition
        StringBuilder text = new StringBuilder();
        //@ maintaining 0 <= i && i <= letters.length;
        for (int i = 0; i < letters.length; i++) text.append(letters[i]);
        return text.length() != 1 || text.charAt(0) != 'x';
    }

    //@ ensures \result.endsWith("(no subject)");
    static String heading(String name) { return name + ": " + "(no subject)".trim(); } // verified

    static class Counting extends ArrayList<Integer> {
        private int count;

        public boolean add(Integer each) { count++; return super.add(each); }

        //@ ensures \result >= size();
        int counted() { return count; } // postcondition
    }

    static class Cursor {
        private final List<Integer> items = new ArrayList<>(List.of(1));

        ListIterator<Integer> cursor() { return items.listIterator(); }

        //@ ensures \result <= 1;
        int many() { return items.size(); } // postcondition: .add(0)
    }

    static class Leaker {
        private final List<Integer> items = new ArrayList<>(List.of(1));

        void export(Map<String, List<Integer>> out) { out.put("a", items); }

        int first() { return items.get(0); } // exception: .export(
    }

    static class Streamer {
        static class Item {
            private int count = 1;

            void empty() { count = 0; }
        }

        private final List<Item> items = List.of(new Item());

        Stream<Item> items() { return items.stream(); }

        int share() { return 100 / items.get(0).count; } // exception: .empty()
    }

    static class Visited {
        private final List<Integer> items = new ArrayList<>(List.of(1));

        static void visit(Object any) { if (any instanceof Visited visited) visited.items.clear(); }

        int head() { return items.get(0); } // exception: .visit(
    }

    static class Shared {
        static final Job[] JOBS = {new Job()};

        //@ ensures job.priority == 1;
        static void both(Job job) { job.priority = 1; JOBS[0].priority = 0; } // postcondition: JOBS[0]
    }

    //@ ensures \result == 0;
    static int sort(RuntimeException thrown) { // postcondition: IllegalStateException
        try {
            throw thrown;
        } catch (IllegalStateException e) {
            return 1;
        } catch (RuntimeException e) {
            return 0;
        }
    }

    static class Box<T> {
        T held;

        T get() { return held; }
    }

    static class One extends Box<Integer> {
        Integer get() { return 1; }
    }

    static int length(Box<String> box) { return box.get().length(); } // verified

    static class Latest extends LinkedHashMap<Integer, Integer> {
        protected boolean removeEldestEntry(Map.Entry<Integer, Integer> eldest) { return size() > 1; }
    }

    //@ ensures map.containsKey(1);
    static void keep(LinkedHashMap<Integer, Integer> map) { map.put(1, 1); map.put(2, 2); } // postcondition: new Latest()

    static <T extends Rule & Runnable> void twice(T rule) { rule.run(); } // inconclusive: both Rule and Runnable

    //@ ensures \result;
    static boolean apart(int n) { // postcondition: n = 1
        Integer large = 1000, held = 0;
        //@ maintaining held != null;
        for (int i = 0; i < n; i++) held = large;
        return held != large;
    }

    abstract static class Refusal extends Exception {}

    static class Missing extends Refusal {}

    interface Store {
        void save() throws Refusal, java.io.IOException;
    }

    private static boolean isGone(Exception e) { return e instanceof java.io.FileNotFoundException; }

    //@ ensures \result;
    static boolean saves(Store store) throws java.io.IOException { // postcondition: throws Missing
        try {
            store.save();
            return true;
        } catch (Refusal e) {
            return false;
        }
    }

    //@ ensures \result;
    static boolean retries(Store store) throws Refusal { // postcondition: FileNotFoundException
        try {
            store.save();
            return true;
        } catch (java.io.IOException e) {
            return !isGone(e);
        }
    }

    static class Plan {
        int price() { return 1; }
    }

    abstract static class Trial extends Plan {
        int price() { return 0; }
    }

    static int months(Plan plan) { return 12 / plan.price(); } // exception: some Trial

    static void extend(Plan[] plans) { Arrays.copyOf(plans, plans.length + 1)[0] = new Plan(); } // exception: Trial[]

    static boolean isPast(java.time.Clock clock) { return clock.instant().getEpochSecond() < 0; } // verified

    static int tally(java.io.InputStream in, int[] counts) throws java.io.IOException { // inconclusive: Javadoc
        int read = counts.length == 1 ? in.read() : -1;
        return read == -1 ? 0 : counts[read >> 8];
    }
}
