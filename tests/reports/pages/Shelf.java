import java.util.ArrayList;
import java.util.List;

/** Two threads add to one ArrayList with no lock. */
public class Shelf {
    static final class Book {
        final int pages;

        Book(int pages) {
            this.pages = pages;
        }
    }

    final List<Book> books = new ArrayList<>();

    public static void main(String[] args) {
        Shelf shelf = new Shelf();
        shelf.books.add(new Book(100));
        new Thread(() -> shelf.books.add(new Book(200)), "ann").start();
        new Thread(() -> shelf.books.add(new Book(300)), "bob").start();
    }
}
