import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;

/** What counts as a write, and what a frame covers. */
public class Frames {
    static class Lazy {
        static int value = 1;
    }

    static class Cell {
        int value;
    }

    static volatile /*@ nullable @*/ Cell posted;

    final List<Integer> numbers = new LinkedList<>(List.of(1, 2, 3));
    final Map<String, List<String>> groups = new HashMap<>(Map.of("a", new ArrayList<>()));
    final int[] cells = new int[2];

    //@ assignable numbers, groups;
    void changeInsides() {
        numbers.remove(1);
        numbers.add(4);
        for (int i = 0; i < 20; i++) {
            groups.put("key" + i, new ArrayList<>());
        }
    }

    //@ assignable groups;
    void changeElement() {
        groups.get("a").add("x"); // at element-is-not-inside
    }

    //@ assignable groups;
    void changeOther() {
        numbers.clear(); // at unlisted-collection
    }

    //@ assignable cells;
    void changeArray() {
        System.arraycopy(new int[] {1}, 0, cells, 0, 1); // at array-is-not-inside
    }

    /*@ pure @*/ int harmless() {
        synchronized (this) {
            System.out.println("hash " + "text".hashCode() + groups.keySet().size());
            return Lazy.value;
        }
    }

    //@ assignable \nothing;
    static void writeWhatAChildMade() throws InterruptedException {
        Cell[] box = new Cell[1];
        Thread child = new Thread(() -> box[0] = new Cell());
        child.start();
        child.join();
        box[0].value = 1;
    }

    //@ assignable text.*;
    static void append(StringBuilder text) {
        text.append('x');
    }

    static final ThreadLocal<String> LOCAL = new ThreadLocal<>();

    //@ assignable LOCAL;
    static void setListed() {
        LOCAL.set("a");
    }

    //@ assignable \nothing;
    static void setUnlisted() {
        LOCAL.set("a"); // at unlisted-thread-local
    }

    static volatile boolean calling;

    //@ assignable calling;
    static void writeWhatMayBeOlder() {
        calling = true;
        Cell cell = posted;
        if (cell != null) {
            cell.value = 1; // at made-by-another-thread
        }
    }

    //@ ensures \old(posted) == null && \result != null ==> \fresh(\result); // at allocated-before-entry
    static /*@ nullable @*/ Cell readPosted() {
        return posted;
    }

    static void postThen(Runnable own) {
        new Thread(() -> posted = new Cell()).start();
        Thread.yield();
        own.run();
    }

    public static void main(String[] args) throws InterruptedException {
        switch (args[0]) {
            case "insides" -> new Frames().changeInsides(); // verified
            case "element-is-not-inside" -> new Frames().changeElement(); // assignable
            case "unlisted-collection" -> new Frames().changeOther(); // assignable
            case "array-is-not-inside" -> new Frames().changeArray(); // assignable
            case "locks-output-caches-initialisers" -> new Frames().harmless(); // verified
            case "all-fields-of-a-library-object" -> append(new StringBuilder()); // verified
            case "listed-thread-local" -> setListed(); // verified
            case "unlisted-thread-local" -> setUnlisted(); // assignable
            case "made-by-a-child" -> writeWhatAChildMade(); // verified
            case "made-by-another-thread" -> postThen(Frames::writeWhatMayBeOlder); // assignable
            case "allocated-before-entry" -> postThen(Frames::readPosted); // postcondition
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}
