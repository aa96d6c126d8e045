import java.util.*;

class SpecState {
    interface Counter {
        //@ instance ghost int calls;
        //@ ghost int made = 5;
        //@ instance model int value;
        //@ instance constraint value >= \old(value);   // fails: constraint

        //@ assignable value, calls;
        //@ ensures calls == \old(calls) + 1;
        void step(int by);
    }

    static class Plain implements Counter {
        int n; //@ in value;
        int stray;
        //@ represents value = n;
        public void step(int by) { n += by; /*@ set calls++; @*/
            if (by == 9) stray++; }   // fails: assignable
    }

    static class Doubled extends Plain {
        //@ represents value = 2 * n;
    }

    static void testInterface() {
        Counter a = new Plain(), b = new Doubled();
        a.step(1); b.step(1); b.step(1);
        //@ assert a.value == 1 && b.value == 4 && a.calls == 1 && b.calls == 2 && Counter.made == 5;
        b.step(-1);
    }

    static void testDataGroup() { new Plain().step(9); }

    record Pair(int left, int right) {
        //@ model int sum;
        //@ represents sum = left + right;
        //@ ghost int mark;
        //@ invariant sum < 5;   // fails: invariant
    }

    static void testRecord() {
        Pair p = new Pair(1, 2);
        //@ set p.mark = 1;
        assert p.equals(new Pair(1, 2)) && p.toString().equals("Pair[left=1, right=2]");
        new Pair(2, 3);
    }

    enum Light {
        RED, GREEN;
        //@ ghost int uses = 10;
        //@ static ghost int total = 1;
        void use() { /*@ set uses++; set total++; @*/ }
    }

    static void testEnum() {
        Light.RED.use();
        //@ assert Light.RED.uses == 11 && Light.GREEN.uses == 10 && Light.total == 2;
    }

    static class Cell<T> {
        /*@ nullable @*/ T item;
        //@ ghost nullable T last;
        //@ model nullable T content;
        //@ represents content <- item;
        //@ ensures last == \old(content) && content == next;
        void put(T next) { /*@ set last = item; @*/ item = next; }
        class View {
            //@ ensures \result == (last == null);
            boolean isNew() { return true; }
        }
    }

    static void testGeneric() {
        Cell<String> cell = new Cell<>();
        cell.put("a");
        cell.new View().isNew();
        cell.put("bc");
        //@ assert cell.last.length() == 1 && cell.content.length() == 2;
    }

    static int size = 3;

    static class Shadow {
        //@ ghost int size = 7;
        //@ ensures size == 7;
        int read() { return size; }
    }

    static void testNoCapture() {
        assert new Shadow().read() == 3;
        //@ ghost int size = 9;
        assert size == 3;
        size++;
        //@ assert size == 9 && SpecState.size == 4;
    }

    //@ static ghost \bigint big = Long.MAX_VALUE;
    //@ static model pure \bigint factorial(\bigint n) { return n <= 1 ? 1 : n * factorial(n - 1); }

    static void testBigint() {
        //@ set big = big * big;
        //@ ghost \bigint local = big;
        //@ set local += 1;
        //@ assert local - big == 1 && big / Long.MAX_VALUE == Long.MAX_VALUE && local > Long.MAX_VALUE;
        //@ assert factorial(25) == (\product int i; 1 <= i <= 25; i) && factorial(25) / factorial(24) == 25;
        //@ assert (\let \bigint twice = big + big; twice / 2 == big);
        //@ set big++;
        //@ assert big == local && \old(big) == Long.MAX_VALUE;
        //@ assert big == 2;   // fails: assertion
    }

    static class Ring {
        //@ model \datagroup state;
        int n; //@ in state;
        int tag;
        /*@ nullable @*/ Ring next; //@ maps next.state \into state;
        //@ assignable state;
        void touch() { next.n++; next.next.n++;
            next.tag++; }   // fails: assignable
    }

    static void testCyclicMaps() { Ring a = new Ring(), b = new Ring(); a.next = b; b.next = a; a.touch(); }

    int x, y;
    final int fixed = size;

    //@ old int before = x + n;
    //@ forall int k;
    //@ requires 0 <= k < 3 && before > 0;
    //@ ensures x == before && a[k] == \old(a[k]);   // fails: postcondition
    void add(int n, int[] a) { x += n; if (n == 2) a[2]++; }

    static void testCaseVariables() { var s = new SpecState(); s.add(1, new int[3]); s.add(2, new int[3]); }

    //@ accessible x;
    int read(boolean more) { int sum = x + fixed + new Plain().n;
        return more ? y : sum; }   // fails: assignable

    static void testAccessible() { var s = new SpecState(); s.read(false); s.read(true); }

    static void testMathModes() {
        int max = Integer.MAX_VALUE;
        long wide = Long.MAX_VALUE;
        //@ assert \java_math(max + 1) < 0 && \java_math(wide + 1) < 0 && \java_math(\bigint_math(max + 1) > 0);
        //@ assert \safe_math(max - 1) > 0;
        //@ assert \safe_math(wide + 1) > 0;   // fails: undefined
    }

    /*@ code_safe_math @*/ static void bump(int i) {
        i++; }   // fails: assertion

    /*@ code_safe_math @*/ static long negate(long i) {
        return -i; }   // fails: assertion

    static void testIncrementOverflows() { bump(1); bump(Integer.MAX_VALUE); }
    static void testNegationOverflows() { negate(1); negate(Long.MIN_VALUE); }

    static void testGhostIntOverflows() {
        //@ ghost int g = Integer.MAX_VALUE;
        //@ set g = g + 1;   // fails: undefined
    }

    //@ ensures \result == 2 * n;
    //@ static model pure int twice(int n);

    static void testGhostObjects() {
        //@ ghost int[] seen = new int[2];
        //@ set seen[1] = twice(2);
        //@ ghost List<Integer> log = new ArrayList<>();
        //@ set log.add(3);
        //@ assert seen[1] == 4 && log.size() == 1;
    }
}
