import jmlcheck.Verify;

/** Both Verify classes. Each scenario prints its outcome in one piece. */
public class Choices {
    static class Jpf extends gov.nasa.jpf.vm.Verify {}

    static volatile int count;

    static void outcome(Object value) {
        System.out.print(value);
    }

    static void assumed() {
        int value = Verify.chooseInt(0, 3);
        Verify.assume(value != 1);
        Jpf.ignoreIf(value == 2);
        outcome(value);
    }

    static void increment() {
        Jpf.beginAtomic();
        count++;
        Jpf.endAtomic();
    }

    static void atomicSection() throws InterruptedException {
        Thread other = new Thread(Choices::increment);
        other.start();
        increment();
        other.join();
        outcome(count);
    }

    public static void main(String[] args) throws InterruptedException {
        switch (args[0]) {
            case "range" -> outcome(Verify.chooseInt(-1, 0) + " " + Verify.chooseBoolean());
            case "top" -> outcome(Verify.chooseInt(Integer.MAX_VALUE - 1, Integer.MAX_VALUE));
            case "empty-range" -> Verify.chooseInt(1, 0);
            case "assumed" -> assumed();
            case "jpf-ints" -> outcome(Jpf.getInt(3, 2) * 10 + Jpf.random(1));
            case "jpf-booleans" -> outcome(Jpf.getBoolean() + " " + Jpf.randomBool());
            case "jpf-lists" -> outcome(Jpf.getIntFromList(1, 5) + Jpf.getDoubleFromList(0.5, 0.25));
            case "jpf-assert" -> Jpf.assertTrue(Jpf.getBoolean(true));
            case "jpf-atomic" -> atomicSection();
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}
