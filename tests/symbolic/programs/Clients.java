import java.util.Comparator;
import java.util.function.IntUnaryOperator;

public class Clients {
    interface Meter {
        //@ ensures 0 <= \result && \result <= 100;
        /*@ pure @*/ int level();

        //@ requires amount > 0;
        //@ ensures \result <= amount;
        int draw(int amount);

        //@ signals_only IllegalStateException;
        void close();
    }

    abstract static class Account {
        int balance;

        //@ assignable balance;
        //@ ensures balance >= \old(balance);
        abstract void earn();

        //@ requires balance > 0;
        //@ ensures balance > 0;
        void twoYears() { earn(); earn(); } // verified

        //@ ensures balance == \old(balance);
        void idle() { earn(); } // postcondition

        //@ assignable \nothing;
        void look() { earn(); } // assignable
    }

    //@ ensures \result <= 200;
    static int total(Meter a, Meter b) { return a.level() + b.level(); } // verified

    //@ ensures \result == 0;
    static int steady(Meter m) { return m.level() - m.level(); } // verified

    //@ ensures \result == 0;
    static int drift(Meter m) { int before = m.level(); m.draw(1); return m.level() - before; } // postcondition

    //@ ensures \result >= 0;
    static int take(Meter m) { return m.draw(5); } // postcondition: draw(5) gives -

    static int greedy(Meter m, int n) { return m.draw(n); } // precondition

    //@ normal_behavior requires true;
    static void finish(Meter m) { m.close(); } // signals: throws IllegalStateException

    //@ ensures \result != 41;
    static int apply(IntUnaryOperator f) { return f.applyAsInt(1); } // postcondition: gives 41

    //@ ensures \result >= 0;
    static int supplied(java.util.function.Supplier<String> s) { String it = s.get(); return it == null ? 0 : it.length(); } // verified

    //@ ensures \result == a || \result == b;
    static <T> T least(T a, T b, Comparator<T> order) { return order.compare(a, b) <= 0 ? a : b; } // verified

    static class Refusal extends RuntimeException {
        int code;
    }

    interface Gate {
        //@ signals (Refusal e) e.code == 7;
        //@ signals_only Refusal;
        void pass();
    }

    //@ ensures \result == 0;
    static int codeOf(Gate gate) { // postcondition: throws Refusal
        try { gate.pass(); } catch (Refusal e) { return e.code; }
        return 0;
    }

    static class Resetting {
        int count;
        private final Runnable reset = () -> count = -1;

        //@ ensures count == \old(count);
        void again() { reset.run(); } // postcondition: new Resetting()
    }
}
