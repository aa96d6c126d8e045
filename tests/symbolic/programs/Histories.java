import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.*;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.*;
import java.util.function.*;

public class Histories {
    static class Ring {
        private final int[] slots = new int[8];
        private final Lock lock = new ReentrantLock();
        private int next;
        //@ invariant 0 <= next && next < slots.length;

        int current() { lock.lock(); try { return slots[next]; } finally { lock.unlock(); } } // verified

        int following() { return slots[next + 1]; } // exception: next = 7

        //@ ensures given[0] == \old(given[0]);
        //@ requires given.length > 0;
        void apart(int[] given) { slots[0] = given[0] + 1; } // verified
    }

    static class Leaky {
        private final int[] slots = new int[1];

        int[] slots() { return slots; }

        //@ requires given.length > 0;
        //@ ensures given[0] == \old(given[0]);
        void leaked(int[] given) { slots[0] = given[0] + 1; } // postcondition: .slots()
    }

    static class Batch {
        private final List<Integer> pending = new ArrayList<>();

        //@ ensures pending.contains(item);
        void collect(int item) { // postcondition: .collect(19)
            pending.add(item);
            if (pending.size() > 20) pending.clear();
        }
    }

    static final class Letter {
        private final List<String> readers;
        //@ invariant !readers.isEmpty();

        private Letter(List<String> readers) { this.readers = readers; }

        String firstReader() { return readers.get(0); } // invariant: .forget()

        static final class Draft {
            private final List<String> readers = new ArrayList<>(List.of("me"));

            void forget() { readers.clear(); }

            //@ requires !readers.isEmpty();
            Letter seal() { return new Letter(readers); }
        }
    }

    static class Registry {
        private static final Set<Integer> KNOWN = new HashSet<>();
        private static final int[] DAYS = {31, 28};
        private static final AtomicInteger SERIAL = new AtomicInteger();
        private final IntConsumer enrol = id -> KNOWN.add(id);

        void join(int id) { enrol.accept(id); }

        //@ ensures \result < 2;
        static int known() { return KNOWN.size(); } // postcondition: .join(

        //@ ensures \result == 59;
        static int days() { return DAYS[0] + DAYS[1]; } // verified

        //@ ensures \result >= 0;
        static int shard() { return SERIAL.getAndIncrement() % 4; } // postcondition: SERIAL.set(
    }

    enum Door {
        FRONT;

        private int uses;

        void pass() { uses++; }

        //@ ensures \result < 3;
        int passes() { return uses; } // postcondition: .pass()
    }

    static class Shelf {
        final List<Integer> books = new ArrayList<>();
        //@ invariant books.size() <= 1;
    }

    static void stack(Shelf shelf) { shelf.books.add(1); } // invariant

    //@ requires a < b;
    //@ ensures \result == a;
    static int firstOfSet(int a, int b) { return new HashSet<>(List.of(a, b)).iterator().next(); } // postcondition

    //@ requires a < b;
    //@ ensures \result == a;
    static int firstOfLinked(int a, int b) { return new LinkedHashSet<>(List.of(a, b)).iterator().next(); } // verified

    //@ requires a != b;
    //@ ensures \result == a;
    static int firstOfConcurrent(int a, int b) { // postcondition
        Map<Integer, Integer> map = new ConcurrentHashMap<>();
        map.put(a, 0);
        map.put(b, 0);
        return map.keySet().iterator().next();
    }

    //@ requires 0 <= a && a < b && b < 8;
    //@ ensures \result == a;
    static int firstOfSmall(int a, int b) { return new HashSet<>(List.of(a, b)).iterator().next(); } // inconclusive: confirmed

    //@ ensures \result == a;
    static int firstOfImmutable(int a) { return Set.of(1, 2).iterator().next() == 1 ? a : ~a; } // postcondition

    //@ ensures \result.compareTo(a) <= 0 && \result.compareTo(b) <= 0;
    static <T extends Comparable<T>> T smaller(T a, T b) { return a.compareTo(b) < 0 ? a : b; } // verified

    //@ ensures \result == a.equals(b);
    static <T> boolean byIdentity(T a, T b) { return a == b; } // postcondition

    //@ ensures \result == a.equals(b);
    static <T> boolean byHash(T a, T b) { return a.hashCode() == b.hashCode(); } // postcondition

    //@ ensures \result == a.equals(b);
    static boolean sameText(String a, String b) { return a == b; } // postcondition

    //@ ensures \result == a.equals(b);
    static boolean sameBox(Integer a, Integer b) { return a == b; } // postcondition

    //@ ensures order.compare(\result, a) <= 0 && order.compare(\result, b) <= 0;
    static <T> T earlier(T a, T b, Comparator<T> order) { return order.compare(a, b) <= 0 ? a : b; } // verified

    static String opened(Optional<String> name) { return name.get(); } // exception: Optional.empty()

    //@ ensures \result == a.equals(b);
    static boolean sameAmount(BigDecimal a, BigDecimal b) { return a.compareTo(b) == 0; } // postcondition

    static LocalDate anniversary(LocalDate day) { return LocalDate.of(day.getYear() + 1, day.getMonthValue(), day.getDayOfMonth()); } // exception: 2, 29)

    //@ ensures \result == 0;
    static int counted(EnumMap<Door, Integer> map) { return map.size(); } // postcondition: Door.class

    //@ ensures text.length() == \old(text.length()) + 1;
    static void closed(StringBuilder text) { text.append(')'); } // verified

    //@ ensures \result == -1 || (0 <= \result && \result <= 9);
    static int digit(char c) { return Character.isDigit(c) ? c - '0' : -1; } // postcondition

    //@ ensures \result >= 0;
    static int typed(Object any) { return any.hashCode() == 0 && any instanceof Long ? -1 : 0; } // postcondition

    //@ normal_behavior requires true;
    static void trusting(Runnable task) { task.run(); } // verified

    //@ requires n >= 0;
    static int checked(int n, int size) { return Objects.checkIndex(n, size); } // verified

    interface Source {
        void fill(int[] buffer);
    }

    //@ ensures \result == 0;
    static int filled(Source source) { int[] buffer = {0}; source.fill(buffer); return buffer[0]; } // postcondition

    interface Sink {
        //@ ensures out.size() == \old(out.size()) + 1;
        void drain(List<Integer> out);
    }

    static void drained(Sink sink) { sink.drain(new ArrayList<>()); } // inconclusive: stub

    //@ requires 0 <= n && n <= 100;
    //@ ensures \result == n;
    static int hundred(int n) { int i = 0; while (i < n) i++; return i; } // verified

    //@ normal_behavior requires n >= 0;
    static void spinning(int n) { // postcondition
        //@ maintaining true;
        while (n > 0) {}
    }
}
