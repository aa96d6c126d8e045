import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;
import java.util.stream.*;

class SpinLocked { // verified
    private final AtomicBoolean isHeld = new AtomicBoolean();
    private int in, out;
    //@ invariant in == out;
    //@ ensures in == \old(in) + 1;
    void pass() {
        while (!isHeld.compareAndSet(false, true)) Thread.onSpinWait();
        try { in++; out++; } finally { isHeld.set(false); }
    }
}

class OnABlockingQueue { // verified
    private final BlockingQueue<Boolean> items = new LinkedBlockingQueue<>(2);
    //@ ensures items.size() == \old(items.size()) + 1;
    void put() throws InterruptedException { items.put(true); }
    //@ ensures items.size() == \old(items.size()) - 1;
    boolean take() throws InterruptedException { return items.take(); }
}

class AskedThroughItsExecutor { // verified
    private final ExecutorService loop = Executors.newSingleThreadExecutor();
    private int in, out;
    //@ invariant in == out;
    //@ ensures in == \old(in) + 1 && \result == in;
    int pass() throws Exception { return loop.submit(() -> { in++; return ++out; }).get(); }
}

class FramedAroundItsExecutors { // verified
    private final ExecutorService loop = Executors.newSingleThreadExecutor();
    private final ExecutorService own = new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>());
    private int count;
    //@ assignable count;
    //@ ensures count == \old(count) + 1;
    void add() throws Exception { loop.submit(() -> count++).get(); }
    /*@ pure @*/ int count() throws Exception { return loop.submit(() -> count).get(); }
    /*@ pure @*/ int one() throws Exception { return own.submit(() -> 1).get(); }
}

class ShutsDownOutsideItsFrame { // assignable
    private final ExecutorService loop = Executors.newSingleThreadExecutor();
    /*@ pure @*/ void close() { loop.shutdown(); } // at ShutsDownOutsideItsFrame
}

class LosesInItsPool { // invariant
    private final ExecutorService pool = Executors.newFixedThreadPool(2);
    private final AtomicInteger done = new AtomicInteger();
    private volatile int counted;
    //@ invariant done.get() == counted; // at LosesInItsPool
    void pass() { pool.execute(() -> { counted++; done.incrementAndGet(); }); }
}

class ExpiresLater { // verified
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private final AtomicBoolean isLit = new AtomicBoolean();
    /*@ atomic @*/ void light() {
        if (isLit.compareAndSet(false, true)) timer.schedule(() -> isLit.set(false), 1, TimeUnit.MINUTES);
    }
    /*@ atomic @*/ boolean isLit() { return isLit.get(); }
}

class NeverRests { // inconclusive: never blocks, sleeps or yields
    private volatile boolean isStopped;
    private final AtomicInteger count = new AtomicInteger();
    NeverRests() { new Thread(() -> { while (!isStopped) { } }).start(); }
    /*@ atomic @*/ int add() { return count.incrementAndGet(); }
}

class LostInAnArray { // postcondition
    private final AtomicIntegerArray cells = new AtomicIntegerArray(1);
    //@ ensures cells.get(0) == \old(cells.get(0)) + 1; // at LostInAnArray
    void add() { cells.set(0, cells.get(0) + 1); }
}

class LostInAString { // postcondition
    private volatile String log = "";
    //@ ensures log.length() == \old(log.length()) + 1; // at LostInAString
    void add() { log += "x"; }
}

class LostInAChain { // postcondition
    static final class Node {
        final /*@ nullable @*/ Node next;
        Node(/*@ nullable @*/ Node next) { this.next = next; }
    }
    private volatile /*@ nullable @*/ Node top;
    //@ ensures top.next == \old(top); // at LostInAChain
    void push() { top = new Node(top); }
}

class LostInAStatic { // postcondition
    private static volatile long total;
    //@ ensures total == \old(total) + 1; // at LostInAStatic
    static void add() { total++; }
}

class LostBehindAQuery { // linearizability
    private volatile int count;
    /*@ atomic @*/ void add() { count++; } // at LostBehindAQuery
    int count() { return count; } // at LostBehindAQuery
}

class LostInAGhost { // invariant
    private volatile int count;
    //@ ghost int adds;
    //@ invariant count == adds; // at LostInAGhost
    void add() {
        count++;
        //@ set adds++;
    }
}

class LostInABuilder { // linearizability
    private volatile int last;
    /*@ atomic @*/ StringBuilder next() { return new StringBuilder().append(++last); } // at LostInABuilder
}

class LostInAStream { // linearizability
    private volatile int last;
    /*@ atomic @*/ IntStream next() { return IntStream.of(++last); } // at LostInAStream
}

class LostInAPendingFuture { // linearizability
    private final ExecutorService loop = Executors.newSingleThreadExecutor();
    private volatile int last;
    /*@ atomic @*/ Future<Integer> next() { int mine = ++last; return loop.submit(() -> mine); } // at LostInAPendingFuture
}

class GivesALiveView { // verified
    private final Map<Boolean, Boolean> seen = new ConcurrentHashMap<>();
    /*@ atomic @*/ void see(boolean key) { seen.put(key, key); }
    /*@ atomic @*/ Set<Boolean> keys() { return Collections.unmodifiableSet(seen.keySet()); }
}

class GivesNoEnd { // inconclusive: too large to be compared
    /*@ atomic @*/ Stream<Integer> ones() { return Stream.generate(() -> 1); }
}

class WithACollaborator { // verified
    static final class Tally {
        private final ConcurrentHashMap<Boolean, Integer> counts = new ConcurrentHashMap<>();
        //@ ensures counts.get(true) == \old(counts.getOrDefault(true, 0)) + 1;
        void add() { counts.merge(true, 1, Integer::sum); }
    }
    private final Tally tally = new Tally();
    void visit() { tally.add(); }
}

class ActsOnAStaleCheck { // precondition
    private volatile boolean isConnected = true;
    //@ requires isConnected; // at ActsOnAStaleCheck
    private void send() { }
    void flush() { if (isConnected) send(); }
    void disconnect() { isConnected = false; }
}

class TakesAtOneStep { // verified
    private final AtomicInteger free = new AtomicInteger(1);
    //@ invariant free.get() >= 0;
    //@ requires free.get() > 0;
    //@ ensures free.get() == \old(free.get()) - 1;
    void take() { free.decrementAndGet(); }
}

class RefusesOnceClosed { // verified
    private boolean isClosed, isFull;
    synchronized void close() { isClosed = true; notifyAll(); }
    synchronized void fill() { isFull = true; notifyAll(); }
    //@ requires !isClosed;
    //@ ensures !isFull;
    synchronized void take() throws InterruptedException {
        while (!isClosed && !isFull) wait();
        if (isClosed) throw new IllegalStateException("closed");
        isFull = false;
    }
}

class ClaimsTwice { // linearizability
    private volatile boolean isTaken;
    //@ requires !isTaken;
    /*@ atomic @*/ boolean claim() { if (isTaken) return false; isTaken = true; return true; } // at ClaimsTwice
}

class ReadsUnderTheWrongLock { // invariant
    private final Object writing = new Object(), reading = new Object();
    private volatile int size;
    //@ invariant size <= 1; // at ReadsUnderTheWrongLock
    void add() { synchronized (writing) { size++; if (size > 1) size--; } }
    int size() { synchronized (reading) { return size; } }
}

class ChecksTwice { // verified
    private volatile /*@ nullable @*/ String text;
    private int made;
    //@ invariant made == (text == null ? 0 : 1);
    //@ ensures \result == text;
    String text() {
        String seen = text;
        if (seen != null) return seen;
        synchronized (this) {
            if (text == null) { text = "made"; made++; }
            return text;
        }
    }
}

class SpoilsItsPart { // invariant
    static final class Range {
        int low, high;
        //@ invariant low <= high; // at SpoilsItsPart
    }
    private final Range range = new Range();
    synchronized void raise() { bump(); }
    private void bump() { range.low++; }
}

class MendsItsPart { // verified
    static final class Range {
        int low, high;
        //@ invariant low <= high;
    }
    private final Range range = new Range();
    synchronized void raise() { bump(); range.high++; }
    private void bump() { range.low++; }
}

class LosesInItsArgument { // postcondition
    static class Account { volatile int balance; }
    //@ ensures to.balance == \old(to.balance) + 1; // at LosesInItsArgument
    void credit(Account to) { to.balance++; }
}

class LosesInItsPoolsSize { // postcondition
    private final ThreadPoolExecutor pool = new ThreadPoolExecutor(1, 9, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>());
    //@ ensures pool.getCorePoolSize() == \old(pool.getCorePoolSize()) + 1; // at LosesInItsPoolsSize
    void grow() { pool.setCorePoolSize(pool.getCorePoolSize() + 1); }
}

class MakesTwoEqualLists { // postcondition
    private volatile /*@ nullable @*/ List<String> only;
    //@ ensures \old(only) != null ==> \result == \old(only); // at MakesTwoEqualLists
    List<String> get() {
        List<String> seen = only;
        if (seen == null) only = seen = new CopyOnWriteArrayList<>();
        return seen;
    }
}

class ReturnsBeforeItIsLoaded { // postcondition
    private final List<Integer> items = new CopyOnWriteArrayList<>();
    private final AtomicBoolean isLoading = new AtomicBoolean();
    //@ ensures !items.isEmpty(); // at ReturnsBeforeItIsLoaded
    void load() { if (isLoading.compareAndSet(false, true)) items.add(7); }
    int size() { return items.size(); }
}

class GivesUpIfBusy { // verified
    private final Lock lock = new ReentrantLock();
    private volatile int count;
    //@ ensures count == \old(count) + (\result ? 1 : 0);
    boolean tryAdd() {
        if (!lock.tryLock()) return false;
        try { count++; return true; } finally { lock.unlock(); }
    }
}
