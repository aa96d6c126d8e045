package java.util.concurrent.atomic;

import java.io.Serializable;
import jmlcheck.vm.Vm;

public class DoubleAdder extends Cells implements Serializable {
    public DoubleAdder() {
        super(0);
    }

    @Override
    final long combine(long left, long right) {
        return Vm.doubleBits(Vm.bitsDouble(left) + Vm.bitsDouble(right));
    }

    public void add(double amount) {
        updateAtOnce(Vm.doubleBits(amount));
    }

    public double sum() {
        return Vm.bitsDouble(total(false));
    }

    public double sumThenReset() {
        return Vm.bitsDouble(total(true));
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
        return (long) sum();
    }

    @Override
    public float floatValue() {
        return (float) sum();
    }

    @Override
    public double doubleValue() {
        return sum();
    }

    @Override
    public String toString() {
        return String.valueOf(sum());
    }
}
