/** The pool of interned strings is part of the state, and joining it is no write. */
public class StringPool {
    //@ assignable \nothing;
    //@ ensures \result == text.intern() && \result.equals(text);
    static String canonical(String text) {
        return text.intern();
    }

    //@ requires new String(text).intern() != text;
    static void ask(String text) {}

    static void leavesNothing(String text) {
        ask(text);
        assert text.intern() == text;
    }

    static void compete(int number, boolean mustWin) throws InterruptedException {
        String[] theirs = new String[1];
        Thread other = new Thread(() -> theirs[0] = canonical("key" + number));
        other.start();
        String mine = "key" + number;
        String kept = canonical(mine);
        other.join();
        assert kept == theirs[0];
        assert kept == mine || !mustWin; // at either-wins
    }

    static void differs(String text) {
        assert text.intern() != text; // at is-itself
    }

    static void beforeTheJdk(String stem) {
        String text = (stem + "tional.empty").intern();
        assert text == java.util.Optional.empty().toString();
    }

    public static void main(String[] args) throws InterruptedException {
        switch (args[0]) {
            case "one-wins" -> compete(1, false); // verified
            case "either-wins" -> compete(1, true); // assertion
            case "is-itself" -> differs("key" + args.length); // assertion
            case "in-a-clause" -> leavesNothing("key" + args.length); // verified
            case "late-literal" -> beforeTheJdk("Op"); // error: intern() put a computed string
        }
    }
}
