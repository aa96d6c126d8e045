import java.math.BigInteger;
import java.util.List;

/** `\bigint` where Java wants an `int`, and beside `BigInteger`. */
class Numbers {
    /*@ model static int upTo(int[] a, \bigint k) {
      @     if (k == \bigint.zero) return 0;
      @     var last = a[k - 1];
      @     return last + upTo(a, k - \bigint.one);
      @ }
      @ model static \bigint factorial(\bigint n) { return n == 0 ? 1 : n * factorial(n - 1); }
      @*/

    static /*@ pure @*/ int twice(int n) { return 2 * n; }

    static void testIndexes() {
        int[] a = {1, 2, 3};
        int[][] rows = {a, a};
        List<Integer> list = List.of(1, 2, 3);
        //@ assert (\forall \bigint i; 0 <= i < 3; a[i] == list.get(i) && twice(i) == 2 * i);
        //@ assert (\forall \bigint i, j; 0 <= i < 2 && 0 <= j < 3; rows[i][j] == j + 1);
        //@ ghost \bigint k = \bigint.one + \bigint.of(1);
        //@ assert upTo(a, 3) == 6 && "abc".charAt(k) == 'c' && a[k > 0 ? k : 0] == 3;
        //@ assert a[k] == 2;   // fails: assertion
    }

    static void testAnIndexDoesNotWrap() {
        int[] a = {1};
        //@ assert a[\bigint.one * 4294967296L] == 1;   // fails: undefined
    }

    //@ ensures \result == factorial(n);   // fails: postcondition
    //@ ensures \result > 0 && -\result < 0 && factorial(\result / \result) == 1;
    //@ ensures factorial(n).bigValue().equals(\result) && (-factorial(n)).bigValue().equals(\result.negate());
    //@ ensures (\bigint) \result.negate() == -factorial(n);
    static BigInteger product(int n) {
        BigInteger result = BigInteger.ONE;
        for (int i = 1; i <= n; i++) result = result.multiply(BigInteger.valueOf(i));
        return n == 23 ? result.add(BigInteger.ONE.shiftLeft(64)) : result;
    }

    static void testBigIntegers() { product(3); product(25); }
    static void testBigIntegersDifferPastALong() { product(23); }

    static void testImplicitConversion() {
        BigInteger big = BigInteger.TEN;
        //@ ghost \bigint k = big;
        //@ assert k == 10 && factorial(big) == 3628800 && big + 1 == 11 && ("" + big).equals("10");
    }
}
