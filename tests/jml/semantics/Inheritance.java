import java.util.ArrayList;

/** A contract binds whatever implements its method. */
public class Inheritance {
    interface Source {
        //@ ensures \result > 0; // at lambda, reference, from-superclass, from-library
        int size();
    }

    interface Sink<T> {
        //@ requires !item.equals("bad"); // at generic, generic-from-superclass
        void put(T item); // at lambda-parameter
    }

    static class Plain {
        public int size() {
            return 0;
        }

        public void put(String item) {}
    }

    static class Adopter extends Plain implements Source, Sink<String> {}

    static class Listing extends ArrayList<String> implements Source {}

    static class Texts implements Sink<String> {
        @Override
        public void put(String item) {}
    }

    public static void main(String[] args) {
        switch (args[0]) {
            case "lambda" -> ((Source) () -> 0).size(); // postcondition
            case "reference" -> ((Source) ""::length).size(); // postcondition
            case "from-superclass" -> ((Plain) new Adopter()).size(); // postcondition
            case "superclass-alone" -> { new Plain().size(); new Texts().put("good"); } // verified
            case "from-library" -> new Listing().size(); // postcondition
            case "lambda-parameter" -> ((Sink<String>) item -> {}).put(null); // non-null
            case "generic" -> new Texts().put("bad"); // precondition
            case "generic-from-superclass" -> new Adopter().put("bad"); // precondition
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}
