package java.util.concurrent.atomic;

import java.io.Serializable;
import java.util.function.DoubleBinaryOperator;
import jmlcheck.vm.Vm;

public class DoubleAccumulator extends Cells implements Serializable {
    private final DoubleBinaryOperator function;

    public DoubleAccumulator(DoubleBinaryOperator function, double identity) {
        super(Vm.doubleBits(identity));
        this.function = function;
    }

    @Override
    final long combine(long left, long right) {
        return Vm.doubleBits(function.applyAsDouble(Vm.bitsDouble(left), Vm.bitsDouble(right)));
    }

    public void accumulate(double operand) {
        update(Vm.doubleBits(operand));
    }

    public double get() {
        return Vm.bitsDouble(total(false));
    }

    public double getThenReset() {
        return Vm.bitsDouble(total(true));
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
        return (long) get();
    }

    @Override
    public float floatValue() {
        return (float) get();
    }

    @Override
    public double doubleValue() {
        return get();
    }

    @Override
    public String toString() {
        return String.valueOf(get());
    }
}
