import java.lang.reflect.*;
import java.util.ArrayList;
import java.util.List;

/** Contracts bind reflective calls, construction and proxies as they bind any other. */
public class Reflective {
    public interface Source {
        //@ requires n >= 0; // at proxy-argument
        //@ ensures \result > n; // at proxy
        int above(int n);
    }

    static class Cell {
        int value;
        //@ invariant value >= 0; // at constructor, invariant

        Cell(int value) {
            this.value = value;
        }

        //@ requires amount != 0; // at precondition
        //@ ensures value >= \old(value); // at postcondition
        void add(int amount) {
            value += amount;
        }

        void negate() {
            value = -value;
        }

        //@ assignable \nothing;
        void poke() throws Exception {
            Cell.class.getDeclaredField("value").setInt(this, 1); // at frame
        }
    }

    static class Short extends ArrayList<String> {
        //@ invariant size() < 1; // at inherited
    }

    static void add(int amount) throws Exception {
        Cell.class.getDeclaredMethod("add", int.class).invoke(new Cell(5), amount);
    }

    static Source proxy(int result) {
        Class<?>[] types = {Source.class};
        return (Source) Proxy.newProxyInstance(types[0].getClassLoader(), types, (p, m, a) -> result);
    }

    static void race() throws Exception {
        Cell cell = new Cell(0);
        Field value = Cell.class.getDeclaredField("value");
        new Thread(() -> cell.value = 1).start(); // at race
        value.getInt(cell); // at race
    }

    static void unwoven() throws Exception {
        add(1);
        assert proxy(2).above(1) == 2;
        assert Cell.class.getDeclaredMethods().length == 3 && Source.class.getMethods().length == 1;
        assert Cell.class.getDeclaredMethod("negate").getAnnotations().length == 0;
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "unwoven" -> unwoven(); // verified
            case "precondition" -> add(0); // precondition
            case "postcondition" -> add(-1); // postcondition
            case "invariant" -> Cell.class.getDeclaredMethod("negate").invoke(new Cell(1)); // invariant
            case "inherited" -> List.class.getMethod("add", Object.class).invoke(new Short(), ""); // invariant
            case "constructor" -> Cell.class.getDeclaredConstructor(int.class).newInstance(-1); // invariant
            case "frame" -> new Cell(0).poke(); // assignable
            case "proxy" -> proxy(1).above(1); // postcondition
            case "proxy-argument" -> proxy(1).above(-1); // precondition
            case "race" -> race(); // race
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}
