import java.util.*;
import java.util.function.*;
import java.util.stream.*;

class Notation {
    private final List<Integer> items = new ArrayList<>();
    //@ invariant items.stream().allMatch(x -> x != null && x + Integer.MAX_VALUE >= 0);
    //@ invariant items.stream().noneMatch(Notation::isUnlucky);   // fails: invariant

    private static /*@ pure @*/ boolean isUnlucky(int x) { return x == 13; }

    //@ old int size = items.size();
    //@ ensures items.stream().filter(x -> x == item).count()   // fails: postcondition
    //@     == \old(items.stream().filter(x -> x == item).count()) + 1;
    //@ ensures IntStream.range(0, size).allMatch(i -> items.get(i).equals(\old(items.get(i))));
    //@ ensures items.stream().reduce(0, (Integer a, Integer b) -> a + b) >= \result;
    //@ ensures items.stream().map(String::valueOf).toArray(String[]::new).length > size;
    int add(int item) { items.add(item == 7 ? 8 : item); return item; }

    static void testLambdasHold() { var f = new Notation(); f.add(1); f.add(2); f.add(1); }
    static void testLambdaFails() { new Notation().add(7); }
    static void testReferenceFails() { new Notation().add(13); }

    static void testLambdasCaptureChangingLocals() { fill(new int[3], 5); }

    static void fill(int[] a, int value) {
        //@ ghost IntPredicate isSet = v -> v > 0;
        //@ maintaining Arrays.stream(a).filter(v -> isSet.test(v) && v < value).count() == i;
        //@ maintaining IntStream.range(0, i).allMatch(k -> a[k] == \old(value) + k && k < \count);
        //@ maintaining IntStream.range(0, i).allMatch(k -> \old(a[k] + value) == 5);
        for (int i = 0; i < a.length; i++) a[i] = value++;
        //@ assert Arrays.stream(a).allMatch(v -> (\exists int k; 0 <= k < v; v == k + 1));
        //@ assert Arrays.stream(a).anyMatch(v -> v / (value - 8) > 0);   // fails: undefined
    }

    static void testBoundsThroughProducts() {
        int[] heap = {1, 2, 3, 1};
        //@ assert (\num_of int i; 0 <= i && 2 * i + 1 < 6; true) == 3;
        //@ assert (\num_of int i; -7 < i * 2 && i * 3 <= -4; true) == 2;
        //@ assert (\num_of int i; 2 <= i && i * i <= 49; true) == 6;
        //@ assert (\num_of int i; 0 <= i && i * i < 1; true) == 1;
        //@ assert \forall int i; 0 <= i && 2 * i + 1 < 4; heap[i] <= heap[2 * i + 1];   // fails: assertion
    }

    static void testOtherFormsOfBounds() {
        int[] a = {1, 2, 0};
        Map<Integer, Integer> squares = Map.of(2, 4, 3, 9);
        //@ assert (\num_of int i; 0 <= i & i < 3; true) == 3;
        //@ assert (\num_of int i; !(i < 0) && !(i > 3); true) == 4;
        //@ assert (\sum int k; squares.containsKey(k); squares.get(k)) == 13;
        //@ assert (\forall int i; !(0 <= i && i < 2) || a[i] > 0);
        //@ assert (\forall int i; i < 0 || i >= a.length || a[i] > 0);   // fails: assertion
    }

    /*@ model static boolean between(int low, int x, int high) { return low < x < 2 * (high - 1); }
      @ model static boolean above(int x) { return 9 > x > 1; }
      @ model static int count(int n) {
      @     Map<String, List<Integer>> none = new HashMap<String, List<Integer>>();
      @     return none.size() + (n >> 1 > 0 ? 1 << n : 0);
      @ }
      @*/
    static void testChainsInModelMethods() {
        //@ assert between(1, 2, 3) && !between(1, 4, 3) && above(2) && count(2) == 4;
    }

    static class Car {
        int model, end, old;

        /*@ model int least(int helper, int function) { return helper < function ? helper : function; }
          @ model <T> boolean grows(int x) { return IntStream.of(x).allMatch(y -> y + 1 > y); }
          @*/
        //@ requires model == 0; ensures model == least(\old(model) + 1, 5) && grows(Integer.MAX_VALUE);
        //@ ensures \forall int i; 0 <= i < 1; end + 1 > i; ensures -model < 0;
        //@ ensures \forall int i; 0 <= i < 1; old - 1 > i;   // fails: postcondition
        void renew() { model++; }
    }

    static void testKeywordsAsNames() { new Car().renew(); }

    static void testHintsSwallowNothing() {
        int set = 1, end = 2;
        //@ show set, end + 1;
        //@ reachable
        //@ ghost int k = 1;
        //@ show k assert k == 2;   // fails: assertion
    }

    static void testForEachNonNull() {
        for (/*@ non_null @*/ String s : List.of("a")) s.length();
        for (/*@ non_null @*/ String s : new String[] {"a", null}) {}   // fails: non-null
    }

    /*@ code_safe_math @*/ static int narrowed(long wide, int small) {
        byte[] bytes = {-1, (byte) small};   // fails: assertion
        return (int) wide;   // fails: assertion
    }

    static void testSafeCasts() { narrowed(Integer.MIN_VALUE, -128); narrowed(1L << 31, 0); }
    static void testSafeByteCast() { narrowed(0, 128); }
}
