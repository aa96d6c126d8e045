package jmlcheck;

/** What a harness does on a real JVM: it takes one path. jmlcheck runs its own class instead. */
public final class Verify {
    private Verify() {}

    public static int chooseInt(int low, int high) {
        if (low > high) {
            throw new IllegalArgumentException("empty range: " + low + " to " + high);
        }
        return low;
    }

    public static boolean chooseBoolean() {
        return false;
    }

    public static void assume(boolean condition) {
        if (!condition) {
            throw new IllegalStateException("an assumption is false");
        }
    }

    public static void event(String name) {}
}
