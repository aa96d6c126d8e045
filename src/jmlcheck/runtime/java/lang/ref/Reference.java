package java.lang.ref;

import jmlcheck.vm.Internal;
import jmlcheck.vm.Topics;
import jmlcheck.vm.Vm;

/** Holds its referent strongly, until the program itself clears or enqueues it. */
public abstract class Reference<T> {
    @Internal private T referent;
    /** Null once it has been enqueued. */
    @Internal private ReferenceQueue<? super T> queue;
    /** While it is in its queue, the next one there, or itself if it is the last. */
    @Internal Reference<?> next;

    Reference(T referent) {
        this(referent, null);
    }

    Reference(T referent, ReferenceQueue<? super T> queue) {
        Vm.track(Topics.REFERENCES);
        Vm.assumption("The garbage collector never clears a weak, soft or phantom reference.");
        this.referent = referent;
        this.queue = queue;
    }

    public T get() {
        return referent;
    }

    public final boolean refersTo(T object) {
        return referent == object;
    }

    public void clear() {
        Vm.countWrite(this);
        referent = null;
    }

    public boolean isEnqueued() {
        return next != null;
    }

    public boolean enqueue() {
        Vm.countWrite(this);
        referent = null;
        ReferenceQueue<? super T> target = queue;
        if (target == null) {
            return false;
        }
        synchronized (target.lock) {
            if (queue == null) {
                return false;
            }
            queue = null;
            target.add(this);
            return true;
        }
    }

    @Override
    protected Object clone() throws CloneNotSupportedException {
        throw new CloneNotSupportedException();
    }

    public static void reachabilityFence(Object object) {}
}
