import jmlcheck.Verify;

/** Paths that are dropped, never end, or see an object before its constructor has returned. */
public class Paths {
    static volatile boolean flag;
    static volatile Paths escaped;
    final int size;

    Paths() {
        escaped = this;
        size = 1; // at final-field-races
    }

    static void spin() {
        while (!flag) {
            Thread.yield();
        }
    }

    static synchronized void assumeFlag() {
        Verify.assume(flag);
    }

    static void lockForEver() {
        while (true) {
            synchronized (Paths.class) {
                Thread.yield();
            }
        }
    }

    static void chooseForEver() {
        while (true) {
            Verify.assume(Verify.chooseBoolean());
            flag = !flag;
        }
    }

    static void countLocally() {
        for (long count = 0; count >= 0; count++) {
            continue;
        }
    }

    static void failsLate() {
        flag = true;
        assert !flag; // at beside-endless-counter
    }

    static void readSize() {
        Paths seen = escaped;
        assert seen == null || seen.size == 1; // at final-field-escapes
    }

    static int recurse(int depth) {
        return depth == 0 ? 0 : 1 + recurse(depth - 1); // at endless-recursion
    }

    static void catchesAssertion() {
        try {
            assert flag // at caught-assertion
                    : "message";
        } catch (AssertionError expected) {
            flag = true;
        }
    }

    static void throwsAssertionError() {
        try {
            assert switch (flag ? 1 : 0) {
                case 0 -> throw new AssertionError("its own");
                default -> flag;
            };
        } catch (AssertionError expected) {
            flag = true;
        }
    }

    static void assertsASwitch() {
        try {
            assert switch (flag ? 1 : 0) { // at switch-is-false
                case 0 -> flag;
                default -> throw new AssertionError("its own");
            };
        } catch (AssertionError expected) {
            flag = true;
        }
    }

    static void throwsAfterATautology() {
        assert flag || true;
        try {
            throw new AssertionError("its own");
        } catch (AssertionError expected) {
            flag = true;
        }
    }

    static void readsSizeQuietly() {
        Paths seen = escaped;
        flag = seen != null && seen.size == 1; // at final-field-races
    }

    static void sharesAVector() {
        java.util.Vector<String> names = new java.util.Vector<>();
        beside(() -> names.add("a"), () -> names.iterator().hasNext());
    }

    static void hashInTurns() {
        Object first = new Object(), second = new Object(), third = new Object();
        int[] cells = new int[2];
        beside(() -> cells[1] = second.hashCode(), () -> {
            first.hashCode();
            cells[0] = 1;
            third.hashCode();
            assert third.hashCode() == first.hashCode() + 1; // at identity-hashes-interleave
        });
    }

    static void lendsAnArray() {
        byte[] buffer = new byte[1];
        java.util.Random random = new java.util.Random(1);
        beside(() -> random.nextBytes(buffer), () -> flag = buffer[0] == 0); // at lent-array
    }

    static void holdThreadMonitor() {
        Thread worker = new Thread();
        worker.start();
        synchronized (worker) {
            if (worker.isAlive()) {
                Thread.yield();
                assert worker.isAlive();
            }
        }
    }

    static void beside(Runnable other, Runnable own) {
        new Thread(other).start();
        own.run();
    }

    public static void main(String[] args) {
        switch (args[0]) {
            case "all-dropped" -> Verify.assume(flag); // inconclusive: no path survives
            case "only-unfair-survive" -> beside(Paths::spin, () -> Verify.assume(flag)); // inconclusive: no path survives
            case "only-starving-survive" -> beside(Paths::lockForEver, Paths::assumeFlag); // inconclusive: no path survives
            case "endless-survivor" -> beside(Paths::spin, Paths::chooseForEver); // verified
            case "beside-endless-counter" -> beside(Paths::failsLate, Paths::countLocally); // assertion
            case "final-field-escapes" -> beside(Paths::readSize, Paths::new); // assertion
            case "ending-needs-the-monitor" -> holdThreadMonitor(); // verified
            case "switch-is-false" -> assertsASwitch(); // assertion
            case "tautology" -> throwsAfterATautology(); // verified
            case "final-field-races" -> beside(Paths::readsSizeQuietly, Paths::new); // race
            case "thread-safe-class" -> sharesAVector(); // verified
            case "identity-hashes-interleave" -> hashInTurns(); // assertion
            case "lent-array" -> lendsAnArray(); // race
            case "deep-recursion" -> recurse(9000); // verified
            case "endless-recursion" -> recurse(-1); // exception
            case "caught-assertion" -> catchesAssertion(); // assertion
            case "own-assertion-error" -> throwsAssertionError(); // verified
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}
