import java.util.*;
import org.jmlspecs.models.*;

/** The types of org.jmlspecs.models in clauses: raw, generic, and under threads. */
public class ModelTypes {
    static class Box implements JMLType {
        int content;

        Box(int content) {
            this.content = content;
        }

        public Object clone() {
            return new Box(content);
        }

        public boolean equals(/*@ nullable @*/ Object other) {
            return other instanceof Box that && content == that.content;
        }

        public int hashCode() {
            return content;
        }
    }

    final List<Object> stack = new ArrayList<>();
    JMLValueSet numbers = JMLValueSet.EMPTY;
    JMLEqualsToEqualsMap<String, Integer> ages = new JMLEqualsToEqualsMap<>();

    /*@ pure @*/ JMLObjectSequence raw() {
        return JMLObjectSequence.convertFrom(stack).reverse();
    }

    //@ ensures raw().equals(\old(raw().insertFront(top))) && raw().trailer().equals(\old(raw())); // at wrong-end
    //@ ensures (\forall int i; 0 <= i && i < \old(raw().int_length()); raw().itemAt(i + 1) == \old(raw().itemAt(i)));
    //@ ensures raw().toBag().count(top) == \old(raw().count(top)) + 1;
    synchronized void push(Object top, boolean isRight) {
        stack.add(isRight ? stack.size() : 0, top);
    }

    //@ ensures numbers.equals(\old(numbers.insert(new JMLInteger(n))));
    //@ ensures (\forall int i; 0 <= i && i < 4; numbers.has(new JMLInteger(i)) == (i == n || \old(numbers.has(new JMLInteger(i)))));
    //@ ensures numbers.choose().clone() instanceof JMLInteger;
    void include(int n) {
        numbers = new JMLValueSet(new JMLInteger(n)).union(numbers);
    }

    //@ ensures ages.apply(name) == age && ages.domain().equals(\old(ages.domain()).insert(name));
    //@ ensures ages.inverse().elementImage(age).has(name);
    void record(String name, int age) {
        ages = ages.extend(name, age);
    }

    //@ ensures \old(new JMLValueSequence<Box>(box)).first().content == box.content - 1;
    //@ ensures \old(new JMLObjectSequence<Box>(box)).first().content == box.content;
    static void bump(Box box) {
        box.content++;
    }

    //@ ensures JMLDouble.approximatelyEqualTo(x, \result * \result, 1e-9) && org.jmlspecs.lang.JML.informal("a root");
    //@ ensures JMLMath.abs(Integer.MIN_VALUE) > 0 && new JMLString("a").concat('b').equals(new JMLString("ab"));
    static double root(double x) {
        return Math.sqrt(x);
    }

    //@ requires raw().first() != null; // at empty
    void peek() {}

    void use() {
        push("a", true);
        push(new String("a"), true);
        include(1);
        include(2);
        include(1);
        record("ann", 1);
        record("ann", 2);
        bump(new Box(1));
        root(2);
    }

    void pushTwice(boolean isRight) throws InterruptedException {
        Thread other = new Thread(() -> push(new Object(), isRight));
        other.start();
        push(new Object(), isRight);
        other.join();
    }

    public static void main(String[] args) throws InterruptedException {
        switch (args[0]) {
            case "holds" -> new ModelTypes().use(); // verified
            case "threads" -> new ModelTypes().pushTwice(true); // verified
            case "wrong-end" -> new ModelTypes().pushTwice(false); // postcondition
            case "empty" -> new ModelTypes().peek(); // undefined
        }
    }
}
