package shop;

import java.util.Objects;
import shop.base.Entity;

/** Inherited and hidden fields, and constructors that call each other. */
public class Product extends Entity<String> {
    private int hidden = 5;
    long version;
    final int[] sizes;

    Product(int[] sizes, long version) throws NullPointerException {
        this.sizes = Objects.requireNonNull(sizes);
        this.version = version;
    }

    Product() {
        this(new int[0], 1);
    }

    int rank(int shop, int result) {
        if (age() > 2 && hidden > 7) return shop;
        return sizes != null && version > 3 ? result : hidden--;
    }
}
