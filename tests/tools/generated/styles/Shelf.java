import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.TreeSet;

/** Private collections of records and of mutable objects, which only its own methods fill. */
public class Shelf {
    public record Book(String title, int year) {}

    enum Cover { SOFT, HARD }

    private static final class Loan {
        int days;
    }

    private final PriorityQueue<Book> books = new PriorityQueue<>(Comparator.comparingInt(Book::year));
    private final Map<Integer, Loan> loans = new HashMap<>();

    //@ ensures books.size() == \old(books.size()) + 1;
    public void add(String title, int year) {
        books.add(new Book(title, year));
    }

    public Optional<Book> takeOldest() {
        return Optional.ofNullable(books.poll());
    }

    /** A refused loan is recorded too. */
    public void lend(int reader) {
        Loan loan = loans.computeIfAbsent(reader, key -> new Loan());
        if (reader < 0) throw new IllegalArgumentException("no such reader");
        loan.days += 7;
    }

    public boolean knows(int reader) {
        return loans.containsKey(reader);
    }

    static List<Object> rest(Iterator<Object> things) {
        List<Object> rest = new ArrayList<>();
        things.forEachRemaining(rest::add);
        return rest;
    }

    static int soft(EnumMap<Cover, Integer> counts) {
        return counts.getOrDefault(Cover.SOFT, 0);
    }

    static boolean dropFirst(TreeSet<Integer> sorted) {
        return sorted.pollFirst() != null;
    }
}
