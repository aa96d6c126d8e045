/** What evaluating a clause may and may not do. */
public class Clauses {
    static class Lazy {
        static int value = ++initialised;
    }

    static int initialised;
    static int calls;
    static final int[] TABLE = {1, 2};
    static volatile boolean held;

    static /*@ pure @*/ boolean counts() {
        return ++calls > 0;
    }

    static synchronized /*@ pure @*/ boolean locked() {
        return true;
    }

    static /*@ pure @*/ boolean asserts(int n) {
        assert n > 0;
        return true;
    }

    static /*@ pure @*/ int endless(int n) {
        return endless(n + 1);
    }

    //@ requires counts();
    static void impure() {}

    //@ requires locked();
    static void needsLock() {}

    //@ requires asserts(0); // at callee-asserts
    static void asserting() {}

    //@ requires endless(0) > 0; // at callee-recurses
    static void recursing() {}

    //@ requires Lazy.value == 1;
    static void initialising() {
        assert initialised == 0;
    }

    //@ ensures \result == (low + high) >>> 1 && \result == (low + high) >> 1;
    //@ ensures wide + wide > wide && wide * wide / wide == wide && -(-wide - 1) > wide;
    //@ ensures ((wide + 1) & 1) == 0 && (long) (wide + 1) < 0 && -2 >>> 1 == high;
    static int wide(int low, int high, long wide) {
        return (low + high) >>> 1;
    }

    //@ requires wide * wide * wide > 0;
    static void tooWide(long wide) {}

    //@ ensures (\forall int i; 0 <= i && i < 2; TABLE[i] + calls == \old(TABLE[i] + calls)); // at old-static
    static void changeStatic(int by) {
        calls += by;
    }

    static synchronized void holdUntilCalled() {
        new Thread(() -> {
            needsLock();
            held = true;
        }).start();
        while (!held) {
            Thread.yield();
        }
    }

    public static void main(String[] args) {
        switch (args[0]) {
            case "side-effect" -> impure(); // error: side effect
            case "takes-no-lock" -> holdUntilCalled(); // verified
            case "callee-asserts" -> asserting(); // undefined
            case "callee-recurses" -> recursing(); // undefined
            case "leaves-no-change" -> initialising(); // verified
            case "mathematical" -> wide(7, Integer.MAX_VALUE, Long.MAX_VALUE); // verified
            case "beyond-128-bits" -> tooWide(Long.MAX_VALUE); // error: 128 bits
            case "old-static-kept" -> changeStatic(0); // verified
            case "old-static" -> changeStatic(1); // postcondition
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}
