import java.util.*;
import java.util.concurrent.atomic.AtomicInteger;

public class Heaps {
    static class Node {
        int value;
        /*@ nullable @*/ Node next;
    }

    static class Marked extends Node {}

    abstract static sealed class Shape permits Dot, Bar { abstract int width(); }
    static final class Dot extends Shape { int width() { return 0; } }
    static final class Bar extends Shape { int length; int width() { return length; } }

    enum Light { RED, AMBER, GREEN }
    record Point(int x, int y) {}
    record Divisor(int value) { Divisor { if (value == 0) throw new IllegalArgumentException(); } }

    static class Counter {
        int count;
        //@ invariant count >= 0;

        //@ requires start >= -1;
        Counter(int start) { count = start; } // invariant: start = -1

        void up() { count++; } // invariant: count = 2147483647

        void down() { if (count > 0) count--; } // verified

        void rob(Counter other) { count = other.count; } // verified
    }

    static int calls;
    static final Node END = new Node();

    static int second(Node n) { return n.next.value; } // exception: next = null

    //@ ensures a.value == \old(b.value) && b.value == \old(a.value);
    static void swap(Node a, Node b) { int t = a.value; a.value = b.value; b.value = t; } // verified

    //@ ensures a.value == \old(b.value) && b.value == \old(a.value);
    static void xorSwap(Node a, Node b) { a.value ^= b.value; b.value ^= a.value; a.value ^= b.value; } // postcondition: a = Node#1, b = Node#1

    //@ requires n.next != null;
    //@ ensures n.next.value == \old(n.next.value);
    static void selfLoop(Node n) { n.value = 1; } // postcondition: next = Node#1

    //@ ensures \old(n.next) == null || \old(n.next.next) != n;
    static void lateOld(Node n) { n.next = null; } // postcondition

    //@ ensures \fresh(\result) && \result.next == n;
    static Node push(Node n) { Node made = new Node(); made.next = n; return made; } // verified

    //@ ensures \fresh(\result);
    static Node reuse(Node n) { return n.next != null ? n.next : new Node(); } // postcondition

    //@ assignable n.value;
    static void stray(Node n) { if (n.next != null) n.next.value = 0; } // assignable

    //@ assignable n.value;
    static void tidy(Node n) { if (n.next == n) n.next.value = 0; } // verified

    //@ ensures \old(\reach(n)).has(\result);
    static Node hop(Node n) { return n.next == null ? n : n.next; } // verified

    //@ ensures \reach(n).size() == \old(\reach(n).size());
    static void cut(Node n) { if (n.next != null) n.next.next = null; } // postcondition

    //@ ensures !\result;
    static boolean isMarked(Node n) { return n instanceof Marked; } // postcondition: Marked#1

    static Marked cast(Node n) { return (Marked) n; } // exception

    //@ ensures \result >= 0;
    static int width(Shape s) { return s.width(); } // postcondition: Bar#1

    //@ ensures \result != 0;
    static int seconds(Light l) { return switch (l) { case RED -> 30; case GREEN -> 20; default -> 0; }; } // postcondition: Light.AMBER

    //@ ensures \result == (a.x() == b.x() && a.y() == b.y());
    static boolean same(Point a, Point b) { return a.equals(b); } // verified

    //@ ensures \result == 1;
    static int first() { return ++calls; } // postcondition

    //@ ensures !\result;
    static boolean isEnd(Node n) { return n == END; } // postcondition: Heaps.END

    static int last(int[] a) { return a[a.length - 1]; } // exception: []

    //@ requires 0 <= i && i < a.length && 0 <= j && j < a.length;
    //@ ensures \result == 1;
    static int overwritten(int[] a, int i, int j) { a[i] = 1; a[j] = 2; return a[i]; } // postcondition

    //@ requires 0 <= i && i < j && j < a.length;
    //@ assignable a[i], a[j];
    //@ ensures a[i] == \old(a[j]) && a[j] == \old(a[i]);
    static void exchange(int[] a, int i, int j) { int t = a[i]; a[i] = a[j]; a[j] = t; } // verified

    //@ requires a.length > 0 && b.length > 0;
    //@ ensures b[0] == \old(b[0]);
    static void clear(int[] a, int[] b) { a[0] = 0; } // postcondition: a = int[]#1, b = int[]#1

    //@ requires n >= 0;
    //@ ensures \result.length == n;
    static long[] made(int n) { return new long[n]; } // verified

    static void store(Node n) { Node[] a = new Marked[1]; a[0] = n; } // exception: n = Node#1

    //@ ensures \result.length == a.length && (\forall int i; 0 <= i && i < a.length; \result[i] == a[i]);
    static int[] copy(int[] a) { return Arrays.copyOf(a, a.length); } // verified

    //@ ensures \result != 2;
    static int find(String s) { return s.indexOf('x'); } // postcondition

    //@ ensures !\result;
    static boolean isYes(String s) { return s.equals("yes"); } // postcondition: "yes"

    //@ ensures !\result;
    static boolean isWide(String s) { return !s.isEmpty() && s.charAt(0) > 255; } // postcondition

    //@ ensures \result >= 0;
    static int head(List<Integer> list) { return list.isEmpty() ? 0 : list.get(0); } // postcondition

    //@ ensures list.size() == \old(list.size()) + 1;
    static void append(List<String> list) { list.add("x"); } // verified

    //@ ensures \result > \old(n.get());
    static int bump(AtomicInteger n) { return n.incrementAndGet(); } // postcondition: 2147483647

    //@ ensures \result <= 1;
    static int distinct(int a, int b) { return new HashSet<>(List.of(a, b)).size(); } // postcondition

    //@ ensures \result == 0;
    static int keys(Map<String, String> map) { return map.size(); } // postcondition

    //@ ensures counts.get(key) > 0;
    static void count(Map<Integer, Integer> counts, int key) { counts.merge(key, 1, Integer::sum); } // postcondition

    //@ ensures \result == \old(seen.contains(id)) && seen.contains(id);
    static boolean visit(Set<Integer> seen, int id) { return !seen.add(id); } // verified

    //@ requires !prices.isEmpty();
    //@ ensures prices.containsKey(\result);
    static int cheapest(SortedMap<Integer, Node> prices) { return prices.firstKey(); } // verified

    static int corner(List<List<Integer>> rows) { return rows.isEmpty() || rows.get(0).isEmpty() ? 0 : rows.get(0).get(0); } // verified

    static int inverse(Divisor d) { return 10 / d.value(); } // verified

    static class Box<T> { T item; }
    static class Label extends Box<String> {}

    static int length(Box<String> box) { return box.item.length(); } // verified

    //@ ensures !\result;
    static boolean isA(Label label) { return label.item.equals("a"); } // postcondition: "a"

    static String forced(Box<?> box) { return (String) box.item; } // exception

    //@ ensures !\result;
    static boolean isIt(Node n, Object o) { return o.equals(n); } // postcondition: n = Node#1, o = Node#1

    //@ ensures !\result;
    static boolean isLateNode(Object o) { return !o.equals(null) && o instanceof Marked; } // postcondition

    //@ ensures !\result;
    static boolean isLiteral(String s) { return s == "a"; } // postcondition

    //@ ensures all.size() == \old(all.size());
    static void other(Collection<Integer> all, Set<Integer> some) { if (all.isEmpty()) some.add(1); } // postcondition: some = HashSet#1

    //@ requires all.size() < 2;
    //@ ensures all.contains(one);
    static <T> void include(Set<T> all, T one) { if (all.isEmpty() || !all.contains(one)) all.add(one); } // verified

    static int words(Scanner scanner) { return scanner.nextInt(); } // inconclusive: java.util.Scanner

    static void spawn() { new Thread(() -> {}).start(); } // error: other threads

    static void await(Node n) throws InterruptedException { synchronized (n) { n.wait(); } } // inconclusive: waits

    static void unlocked(Node a, Node b) { synchronized (a) { b.notify(); } } // exception

    static class Tally {
        static int total;
        //@ static invariant total >= 0;

        //@ ensures \result >= 0;
        private static /*@ helper @*/ int midway() { return total; } // postcondition
    }

    static class Roll {
        /*@ nullable @*/ Member first;
        //@ invariant size() >= 0 && (first == null || first.roll == this);

        /*@ pure helper @*/ int size() { return after(8); }

        /*@ pure helper @*/ int after(int calls) { return calls > 0 ? after(calls - 1) : from(first); }

        static /*@ pure helper @*/ int from(/*@ nullable @*/ Member m) { return m == null ? 0 : 1 + from(m.next); }

        //@ ensures \result == 0;
        int members() { return size(); } // postcondition
    }

    static class Member {
        Roll roll;
        /*@ nullable @*/ Member next;
        //@ invariant roll.first == this && roll.size() == 1;
    }

    static class Defaults {
        private static final int[] SHARED = {1}, KEPT = {1};
        int[] data;

        Defaults() { this(SHARED, KEPT[KEPT.length - 1]); }

        private Defaults(int[] data, int unused) { this.data = data; }

        //@ requires data.length > 0;
        //@ ensures SHARED[0] == 1;
        void overwrite() { data[0] = 2; } // postcondition: new Defaults()

        //@ requires data.length > 0;
        //@ ensures KEPT[0] == 1;
        void spare() { data[0] = 2; } // verified
    }

    //@ ensures !\result;
    static boolean isExactly(Object any) { return any.getClass() == Node.class; } // postcondition
}
