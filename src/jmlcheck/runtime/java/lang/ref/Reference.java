package java.lang.ref;

import jmlcheck.vm.Host;
import jmlcheck.vm.Internal;
import jmlcheck.vm.Topics;
import jmlcheck.vm.Vm;

/** Holds its referent until the program or the {@link Collector} clears it. */
public abstract class Reference<T> {
    @Internal T referent;
    /** Null once it has been enqueued. */
    @Internal ReferenceQueue<? super T> queue;
    /** While it is in its queue, the next one there, or itself if it is the last. */
    @Internal Reference<?> next;
    /** False for the links from a concurrent queue to its iterators, whose clearing nothing can tell. */
    private final boolean isCollectable;

    Reference(T referent) {
        this(referent, null);
    }

    Reference(T referent, ReferenceQueue<? super T> queue) {
        isCollectable = Vm.mayChoose() && !Host.isInConcurrentPackage(getClass());
        if (isCollectable) {
            Vm.track(Topics.REFERENCES);
        }
        this.referent = referent;
        this.queue = queue;
    }

    public T get() {
        return peek();
    }

    public final boolean refersTo(T object) {
        return peek() == object;
    }

    private T peek() {
        if (!isCollectable) {
            return referent;
        }
        Vm.beginAtomic();
        Collector.mayRun(this);
        T held = referent;
        Vm.endAtomic();
        return held;
    }

    public void clear() {
        Vm.countWrite(this);
        Vm.beginAtomic();
        referent = null;
        Vm.endAtomic();
    }

    public boolean isEnqueued() {
        Vm.beginAtomic();
        Collector.mayRun(this);
        boolean isInQueue = next != null;
        Vm.endAtomic();
        return isInQueue;
    }

    public boolean enqueue() {
        Vm.countWrite(this);
        Vm.beginAtomic();
        Collector.mayRun(this);
        ReferenceQueue<? super T> target = queue;
        if (target != null) {
            Vm.countWrite(target);
        }
        clearAndEnqueue();
        Vm.endAtomic();
        return target != null;
    }

    final void collect() {
        if (isCollectable) {
            clearAndEnqueue();
        }
    }

    private void clearAndEnqueue() {
        referent = null;
        if (queue != null) {
            queue.add(this);
            queue = null;
        }
    }

    @Override
    protected Object clone() throws CloneNotSupportedException {
        throw new CloneNotSupportedException();
    }

    public static void reachabilityFence(Object object) {}
}
