package java.util.concurrent;

import jdk.internal.misc.Slots;
import jmlcheck.vm.Host;
import jmlcheck.vm.Internal;
import jmlcheck.vm.Quiet;
import jmlcheck.vm.Topics;
import jmlcheck.vm.Vm;

final class ConcurrentHashMap_Patch {
    @Quiet Object keySet;
    @Quiet Object values;
    @Quiet Object entrySet;

    // Once two updates of the count have met, the JDK spreads it over cells, and a sum may miss any
    // update that is made meanwhile. An update that is one step meets no other, so these fields
    // stand for the cells. While counts only rise, each such sum is one that the count had.
    @Internal private volatile int updaters;
    /** Those whose change may be in the count, and is not yet in {@code missed}. */
    @Internal private volatile int adders;
    @Internal private volatile boolean hasCells;
    @Internal private volatile int readers;
    /** By the sums that are under way. */
    @Internal private volatile long missed;

    private boolean sumsCanBeWrong() {
        return Vm.tracked(Topics.COUNTS_READ) && Vm.tracked(Topics.COUNTS_FALL) && Vm.mayChoose();
    }

    private native void real$addCount(long change, int check);

    private void addCount(long change, int check) {
        if (!Vm.tracked(Topics.COUNTS_READ)) {
            real$addCount(change, check);
            return;
        }
        if (change < 0 && Vm.isPublished(this)) {
            Vm.track(Topics.COUNTS_FALL);
        }
        if (sumsCanBeWrong()) {
            Vm.beginAtomic();
            updaters++;
            Vm.endAtomic();
        }
        count(change, check);
    }

    /** A step of its own, so the count lags behind the entries. */
    private void count(long change, int check) {
        if (!sumsCanBeWrong()) {
            real$addCount(change, check);
            return;
        }
        Vm.beginAtomic();
        adders++;
        Vm.endAtomic();
        real$addCount(change, check);
        Vm.beginAtomic();
        adders--;
        hasCells |= --updaters > 0;
        if (readers > 0 && Vm.choose(0, 1) == 1) {
            missed += change;
        }
        Vm.endAtomic();
    }

    private native long real$sumCount();

    final long sumCount() {
        if (Vm.isPublished(this)) {
            Vm.track(Topics.COUNTS_READ);
        }
        if (!sumsCanBeWrong()) {
            return real$sumCount();
        }
        Vm.beginAtomic();
        boolean mayMiss = hasCells && adders == 0;
        long missedBefore = missed;
        if (mayMiss) {
            readers++;
        }
        Vm.endAtomic();
        return mayMiss ? finishSum(missedBefore) : real$sumCount();
    }

    /** A step of its own. */
    private long finishSum(long missedBefore) {
        Vm.beginAtomic();
        long unseen = missed - missedBefore;
        if (--readers == 0) {
            missed = 0;
        }
        Vm.endAtomic();
        return real$sumCount() - unseen;
    }

    // The JDK turns the index into an offset, which would only be turned back.

    static ConcurrentHashMap.Node<?, ?> tabAt(ConcurrentHashMap.Node<?, ?>[] table, int index) {
        return (ConcurrentHashMap.Node<?, ?>) Slots.reference(Slots.GET, table, index, null, null);
    }

    /** As in HashMap: a crowded bin orders strings and boxes by value, and the rest by identity. */
    static Class<?> comparableClassFor(Object key) {
        boolean isValue = key instanceof String || key instanceof Character
                || key instanceof Number && key instanceof Comparable && Host.isJdkClass(key.getClass());
        return isValue ? key.getClass() : null;
    }
}
