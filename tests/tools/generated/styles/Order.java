/** A builder, a private constructor, equality, and a local class. */
public final class Order {
    private final int count;
    private final char grade;

    private Order(Builder builder) {
        count = builder.count;
        grade = 'a';
    }

    private Order() {
        this(new Builder());
    }

    public static class Builder {
        private int count = 1;

        public Builder count(int count) {
            this.count = count;
            return this;
        }

        public Order build() {
            return new Order(this);
        }
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Order && ((Order) other).count == count;
    }

    @Override
    public int hashCode() {
        return 31 * count + grade;
    }

    Object view(int extra) {
        class View {
            int sum() {
                return count + extra;
            }
        }
        return new View();
    }
}
