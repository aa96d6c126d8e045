/** Each comment names a change that its line must have. */
public class Shapes {
    static final int STEP = 2;
    static final boolean ON = true;
    static class Limits { static final int LOW = 4; }
    int n;
    String s = "a";

    //@ ensures \result == ((x & 6 & 3) + 12) % 5 && n == \result;
    int mix(int x) {
        { int n = 1; x *= n; }
        int[] parts = {8, Limits.LOW}; // replace 8 with 9
        int sum = x & 6 & 3; // replace & with |
        sum = sum+-(-parts[0]) + parts[1]; // replace + with -
        n = sum % (STEP * 2 + 1); // drop the write to n
        return n;
    }

    //@ ensures \result == (x > 0);
    boolean isPositive(int x) {
        int at = s.indexOf("a") + 1; // replace + with -
        int all = ~at ^ 0xFFFFFFFF; // replace ^ with &
        if (ON && all > 010) return false; // replace 010 with 9
        if (at == 1 ? x < 1 : x < Limits.LOW) return false; // replace < with <=
        boolean isNot = false;
        return !isNot;
    }
}
