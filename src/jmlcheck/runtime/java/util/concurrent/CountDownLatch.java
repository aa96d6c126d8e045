package java.util.concurrent;

import jmlcheck.vm.Gauge;
import jmlcheck.vm.Vm;
import jmlcheck.vm.Waits;

/** The level is minus the count, so that it rises to zero. */
public class CountDownLatch {
    private final Gauge gauge = new Gauge();

    public CountDownLatch(int count) {
        if (count < 0) {
            throw new IllegalArgumentException("count < 0");
        }
        gauge.level = -count;
    }

    public void await() throws InterruptedException {
        Waits.checkInterrupt(Vm.INTERRUPTIBLE);
        Waits.await(gauge, 0, Vm.INTERRUPTIBLE, 0);
    }

    public boolean await(long timeout, TimeUnit unit) throws InterruptedException {
        long nanos = unit.toNanos(timeout);
        Waits.checkInterrupt(Waits.LIMITED);
        return Waits.await(gauge, 0, Waits.LIMITED, nanos);
    }

    public void countDown() {
        Vm.beginAtomic();
        if (gauge.level < 0) {
            gauge.level++;
        }
        Vm.endAtomic();
    }

    public long getCount() {
        return -gauge.level;
    }

    @Override
    public String toString() {
        return super.toString() + "[Count = " + -gauge.level + "]";
    }
}
