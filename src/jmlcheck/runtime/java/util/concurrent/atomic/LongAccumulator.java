package java.util.concurrent.atomic;

import java.io.Serializable;
import java.util.function.LongBinaryOperator;

public class LongAccumulator extends Cells implements Serializable {
    private final LongBinaryOperator function;

    public LongAccumulator(LongBinaryOperator function, long identity) {
        super(identity);
        this.function = function;
    }

    @Override
    final long combine(long left, long right) {
        return function.applyAsLong(left, right);
    }

    public void accumulate(long operand) {
        update(operand);
    }

    public long get() {
        return total(false);
    }

    public long getThenReset() {
        return total(true);
    }

    public void reset() {
        total(true);
    }

    @Override
    public int intValue() {
        return (int) get();
    }

    @Override
    public long longValue() {
        return get();
    }

    @Override
    public float floatValue() {
        return (float) get();
    }

    @Override
    public double doubleValue() {
        return (double) get();
    }

    @Override
    public String toString() {
        return String.valueOf(get());
    }
}
