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

    enum Door { OPEN, SHUT }

    static class Config {
        static final int LIMIT = Integer.parseInt("10");
        static final String[] NAMES = {"a"};
    }

    static class Effectful {
        static final int[] CELLS = {++initialised};
    }

    static /*@ pure @*/ int width(Door door) {
        switch (door) {
            case OPEN: return 1;
            default: return 0;
        }
    }

    //@ requires n <= Config.LIMIT && width(Door.OPEN) == 1;
    static int usesConfig(int n) {
        return Config.LIMIT + width(Door.SHUT);
    }

    //@ ensures \result != \old(Config.NAMES); // at old-of-uninitialised
    static String[] names() {
        return Config.NAMES;
    }

    //@ ensures \result != \old(Effectful.CELLS);
    static int[] cells() {
        return Effectful.CELLS;
    }

    //@ ensures (\forall Door door; door != Door.SHUT); // at every-constant
    static void noDoorIsShut() {}

    //@ ensures (\forall int i; 0 <= i && i < locks.length; !\old(Thread.holdsLock(locks[i])));
    static void oldHolds(Object... locks) {}

    //@ ensures \reach(map).size() == \old(\reach(map).size());
    static void view(java.util.Map<String, String> map) {
        map.keySet();
    }

    static void twice(Runnable task) {
        new Thread(task).start();
        task.run();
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
            case "half-initialised" -> twice(() -> usesConfig(5)); // verified
            case "old-of-uninitialised" -> names(); // postcondition
            case "old-of-effectful" -> cells(); // error: not initialised yet
            case "every-constant" -> noDoorIsShut(); // postcondition
            case "old-holds" -> oldHolds(TABLE); // error: state of a lock
            case "caches-are-unseen" -> view(new java.util.HashMap<>()); // verified
            case "mathematical" -> wide(7, Integer.MAX_VALUE, Long.MAX_VALUE); // verified
            case "beyond-128-bits" -> tooWide(Long.MAX_VALUE); // error: 128 bits
            case "old-static-kept" -> changeStatic(0); // verified
            case "old-static" -> changeStatic(1); // postcondition
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}
