import java.util.*;

/** Bounds that lie inside disjunctions, negations and inner quantifiers. */
class Ranges {
    static void testNestedHold() {
        int[] a = {1, 2, 2, 5};
        Set<Integer> s = Set.of(3, 1000000000);
        //@ assert (\forall int p; (\forall int q; 0 <= p && p < q && q < a.length; a[p] <= a[q]));
        //@ assert (\forall int p; (\forall long q; 0 <= p < q < a.length ==> a[p] <= a[q]));
        //@ assert (\exists int p; (\exists int q; 0 <= p < q < a.length; a[p] == a[q]));
        //@ assert (\forall int p; !(\exists int q; 0 <= p < q < a.length; a[p] > a[q]));
        //@ assert (\forall int p; p >= 0; (\forall int q; (\forall int r; p < q < r < 4; a[p] < a[r])));
        //@ assert (\sum int p; (\num_of int q; 0 <= p < q < a.length; a[p] < a[q])) == 5;
        //@ assert (\max int p; (\max int q; 0 <= p < q < a.length; a[q] - a[p])) == 4;
        //@ assert (\forall int p; (\forall int q; s.contains(p) && s.contains(q); p + q > 5));
    }

    static void testNestedFailsAtTheLastPair() {
        int[] a = {1, 2, 5, 4};
        //@ assert (\forall int p; (\forall int q; 0 <= p < q < a.length; a[p] <= a[q]));   // fails: assertion
    }

    static void testPartsAreCountedOnce() {
        int[] a = {1, 2, 3, 4, 5}, absent = null;
        //@ assert (\sum int i; 0 <= i && i < 2 || 2 < i && i < a.length; a[i]) == 12;
        //@ assert (\num_of int i; 2 <= i < 6 || 0 <= i < 4 || i == 3; true) == 6;
        //@ assert (\num_of long i; i == Long.MIN_VALUE || i == Long.MAX_VALUE || i == 0; true) == 3;
        //@ assert (\num_of int i; 0 <= i && (i < 2 || i == 2000000000); true) == 3;
        //@ assert (\num_of int i; !(i < 0 || i >= 3); true) == 3;
        //@ assert (\num_of int i; a.length > 2 ? 0 <= i < 2 : 0 <= i < 9; true) == 2;
        //@ assert (\num_of int i; absent != null && 0 <= i < absent.length || i == 7; true) == 1;
        //@ assert (\num_of int i, j; (i == 0 || i == 5) && (j == i || j == 5); true) == 3;
        //@ assert (\forall int i; (0 <= i < 2 ==> a[i] < 3) && (2 <= i < 5 ==> a[i] >= 3));
    }

    static void testSecondPartFails() {
        int[] a = {0, 7, 0, 1};
        //@ assert (\forall int i; 0 <= i < 1 || 1 < i < a.length; a[i] == 0);   // fails: assertion
    }

    static void testSecondImplicationFails() {
        //@ assert (\forall int i; (0 <= i < 2 ==> true) && (7 <= i < 9 ==> i < 8));   // fails: assertion
    }
}
