package jmlcheck.vm;

/** An {@link AnyValue} with an order. Only the sign of a comparison means anything. */
final class AnyComparable extends AnyValue implements Comparable<AnyComparable> {
    final int less;
    final int greater;

    AnyComparable(long rank, String text, int less, int greater) {
        super(rank, text);
        this.less = less;
        this.greater = greater;
    }

    @Override
    public int compareTo(AnyComparable other) {
        return rank < other.rank ? less : rank > other.rank ? greater : 0;
    }
}
