package jmlcheck.vm;

/**
 * In a symbolic run, an object of any class that keeps the laws of {@code equals} and {@code
 * hashCode}. The engine gives its fields unknown values.
 */
class AnyValue {
    /** Equal objects have the same. It is wider than a hash, so that unequal ones can collide. */
    final long rank;
    final String text;

    AnyValue(long rank, String text) {
        this.rank = rank;
        this.text = text;
    }

    @Override
    public final boolean equals(Object other) {
        return other instanceof AnyValue value && value.rank == rank;
    }

    @Override
    public final int hashCode() {
        return (int) rank;
    }

    @Override
    public final String toString() {
        return text;
    }
}
