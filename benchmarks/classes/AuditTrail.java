import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** Collects event codes without a lock, until a reader takes them. Some codes can be muted. */
public class AuditTrail {
    private final /*@ spec_public @*/ Queue<Integer> backlog = new ConcurrentLinkedQueue<>();
    private final /*@ spec_public @*/ CopyOnWriteArrayList<Integer> muted = new CopyOnWriteArrayList<>();
    private final /*@ spec_public @*/ CompletableFuture<Integer> first = new CompletableFuture<>();
    private final /*@ spec_public @*/ AtomicInteger recorded = new AtomicInteger();

    //@ public invariant backlog.size() <= recorded.get();
    //@ public invariant first.isDone() ==> recorded.get() > 0;
    //@ public constraint recorded.get() >= \old(recorded.get());

    /** Records an event, unless its code is muted. */
    //@ requires code > 0;
    //@ ensures \result ==> first.isDone() && recorded.get() > 0;
    //@ ensures !\result ==> muted.contains(code);
    public boolean record(int code) {
        if (muted.contains(code)) {
            return false;
        }
        recorded.incrementAndGet();
        first.complete(code);
        backlog.add(code);
        return true;
    }

    /** Ignores the code from now on. Says whether that is news. */
    //@ requires code > 0;
    //@ ensures muted.contains(code);
    public boolean mute(int code) {
        return muted.addIfAbsent(code);
    }

    /** Takes the oldest event, if there is one. */
    //@ ensures \result != null ==> \result > 0 && first.isDone();
    public /*@ nullable @*/ Integer next() {
        return backlog.poll();
    }

    /** Takes events until none is left. */
    //@ ensures \fresh(\result) && \result.size() <= recorded.get();
    public List<Integer> drain() {
        List<Integer> taken = new ArrayList<>();
        for (Integer code = backlog.poll(); code != null; code = backlog.poll()) {
            taken.add(code);
        }
        return taken;
    }

    /** The code of the first event ever recorded, or 0 while there is none. */
    //@ ensures \result >= 0;
    //@ ensures \result > 0 ==> first.isDone();
    public int firstCode() {
        return first.getNow(0);
    }

    //@ ensures 0 <= \result && \result <= recorded.get();
    public int recorded() {
        return recorded.get();
    }
}
