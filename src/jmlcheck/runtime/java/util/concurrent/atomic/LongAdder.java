package java.util.concurrent.atomic;

import java.io.Serializable;

public class LongAdder extends Cells implements Serializable {
    public LongAdder() {
        super(0);
    }

    @Override
    final long combine(long left, long right) {
        return left + right;
    }

    public void add(long amount) {
        updateAtOnce(amount);
    }

    public void increment() {
        add(1);
    }

    public void decrement() {
        add(-1);
    }

    public long sum() {
        return total(false);
    }

    public long sumThenReset() {
        return total(true);
    }

    public void reset() {
        total(true);
    }

    @Override
    public int intValue() {
        return (int) sum();
    }

    @Override
    public long longValue() {
        return sum();
    }

    @Override
    public float floatValue() {
        return (float) sum();
    }

    @Override
    public double doubleValue() {
        return (double) sum();
    }

    @Override
    public String toString() {
        return String.valueOf(sum());
    }
}
