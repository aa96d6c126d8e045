// What only the further stages reach. Each class's comment has its answer, as in Outcomes.java.
import java.io.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;
import java.util.function.*;

class SignalsOneOfThree { // deadlock
    private boolean isFull;
    synchronized void put() throws InterruptedException { while (isFull) wait(); isFull = true; notify(); } // at SignalsOneOfThree
    synchronized void take() throws InterruptedException { while (!isFull) wait(); isFull = false; notify(); } // at SignalsOneOfThree
}

class SignalsAll { // verified
    private boolean isFull;
    synchronized void put() throws InterruptedException { while (isFull) wait(); isFull = true; notifyAll(); }
    synchronized void take() throws InterruptedException { while (!isFull) wait(); isFull = false; notifyAll(); }
}

class ForgetsToEvict { // invariant
    private final Set<String> keys = new HashSet<>();
    //@ invariant keys.size() <= 12; // at ForgetsToEvict
    synchronized void add(String key) { if (keys.size() <= 12) keys.add(key); }
}

class KeepsItsLockAfterAFailure { // deadlock
    private final Lock lock = new ReentrantLock();
    void run(Runnable job) { lock.lock(); job.run(); lock.unlock(); } // at KeepsItsLockAfterAFailure
}

class KeepsItsLockThoughAtomic { // deadlock
    private final Lock lock = new ReentrantLock();
    /*@ atomic @*/ void run(Runnable job) { lock.lock(); job.run(); lock.unlock(); } // at KeepsItsLockThoughAtomic
}

class WaitsOnlyForAnotherCall { // verified
    private boolean isLoading, isLoaded;
    /*@ atomic @*/ boolean load() throws InterruptedException {
        synchronized (this) {
            while (isLoading) wait();
            if (isLoaded) return false;
            isLoading = true;
        }
        synchronized (this) { isLoading = false; isLoaded = true; notifyAll(); }
        return true;
    }
}

class CleansUpAfterAFailure { // verified
    private int active;
    //@ invariant active == 0;
    synchronized void run(Runnable job) { active++; try { job.run(); } finally { active--; } }
}

class RulesOutAFailure { // verified
    private int active;
    //@ invariant active == 0;
    //@ normal_behavior ensures true;
    synchronized void run(Runnable job) { active++; job.run(); active--; }
    //@ signals_only \nothing;
    synchronized void runQuietly(Runnable job) { active++; job.run(); active--; }
}

class SharesAFailure { // verified
    private final AtomicReference<CompletableFuture<Integer>> loading = new AtomicReference<>();
    //@ ensures true;
    int get(IntSupplier loader) {
        CompletableFuture<Integer> own = new CompletableFuture<>();
        CompletableFuture<Integer> other = loading.compareAndExchange(null, own);
        if (other != null) return other.join();
        try {
            own.complete(loader.getAsInt());
        } catch (RuntimeException failure) {
            loading.set(null);
            own.completeExceptionally(failure);
        }
        return own.join();
    }
}

class LeaksAPermitIfInterrupted { // deadlock
    private final Semaphore room = new Semaphore(1);
    private final Lock lock = new ReentrantLock();
    void visit() throws InterruptedException { room.acquire(); lock.lockInterruptibly(); lock.unlock(); room.release(); } // at LeaksAPermitIfInterrupted
}

class WaitsInLineForPermits { // verified
    private final Semaphore room = new Semaphore(1, true);
    void takeTwo() throws InterruptedException { room.acquire(2); }
    void takeOne() throws InterruptedException { room.acquire(1); }
    void give() { room.release(); }
}

class TakesAtomically { // verified
    private final BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(1);
    /*@ atomic @*/ void put(boolean one) throws InterruptedException { queue.put(one ? 1 : 2); }
    /*@ atomic @*/ int take() throws InterruptedException { return queue.take(); }
}

class RulesOutAnInterrupt { // verified
    private boolean isOpen;
    synchronized void open() { isOpen = true; notifyAll(); }
    //@ normal_behavior ensures isOpen;
    synchronized void pass() throws InterruptedException { while (!isOpen) wait(); }
}

class GivesALiveView { // race
    private final List<Integer> items = new ArrayList<>();
    synchronized void add() { items.add(1); } // at GivesALiveView
    synchronized List<Integer> items() { return Collections.unmodifiableList(items); }
}

class GivesItsOwnList { // invariant
    private final List<Integer> items = new CopyOnWriteArrayList<>(List.of(1));
    //@ invariant !items.isEmpty(); // at GivesItsOwnList
    List<Integer> items() { return items; }
}

class GivesACopy { // verified
    private final List<Integer> items = new ArrayList<>(List.of(1));
    //@ invariant !items.isEmpty();
    synchronized void add() { items.add(1); }
    synchronized List<Integer> items() { return new ArrayList<>(items); }
}

class GivesAnElement { // verified
    static class Note { int words; void edit() { words++; } }
    private final Note note = new Note();
    Note note() { return note; }
}

class GivesAGuard { // verified
    private final Lock lock = new ReentrantLock();
    //@ ensures true;
    AutoCloseable guard() { lock.lock(); return lock::unlock; }
}

class GivesAGuardWithMethods { // verified
    private final Lock lock = new ReentrantLock();
    private int value;
    class Guard implements AutoCloseable {
        void increment() { value++; }
        public void close() { lock.unlock(); }
    }
    Guard lock() { lock.lock(); return new Guard(); }
}

class GivesABuilder { // verified
    private int committed;
    class Batch {
        private final List<Integer> pending = new ArrayList<>();
        void add() { pending.add(1); }
        void commit() { synchronized (GivesABuilder.this) { committed += pending.size(); } }
    }
    Batch batch() { return new Batch(); }
}

class GivesAReleaseToRunOnce { // verified
    private final Semaphore permits = new Semaphore(1);
    //@ invariant permits.availablePermits() <= 1;
    Runnable enter() { if (permits.tryAcquire()) return permits::release; return () -> {}; }
}

class ChecksThenActsBehindAPrecondition { // invariant
    private int used;
    //@ invariant used <= 2; // at ChecksThenActsBehindAPrecondition
    //@ requires 0 < firstDay && firstDay < lastDay && 0 <= from && from < to;
    void book(int firstDay, int lastDay, int from, int to) {
        synchronized (this) { if (used >= 2) return; }
        synchronized (this) { used++; }
    }
}

class SharesThroughALibrary { // race
    private static int asked;
    static class Key { @Override public int hashCode() { return asked++; } } // at SharesThroughALibrary
    int hash() { return Objects.hash(new Key()); }
}

class GivesALeaseOfOneThread { // verified
    private final Semaphore permits = new Semaphore(2);
    //@ invariant permits.availablePermits() <= 2;
    class Lease implements Closeable {
        private boolean isClosed;
        public void close() { if (!isClosed) { isClosed = true; permits.release(); } }
    }
    Optional<Lease> tryLease() { return permits.tryAcquire() ? Optional.of(new Lease()) : Optional.empty(); }
}

class GivesALeaseThatClosesTwice { // invariant
    private final Semaphore permits = new Semaphore(2);
    //@ invariant permits.availablePermits() <= 2; // at GivesALeaseThatClosesTwice
    class Lease implements Closeable {
        public void close() { permits.release(); }
    }
    Optional<Lease> tryLease() { return permits.tryAcquire() ? Optional.of(new Lease()) : Optional.empty(); }
}

class GuardsAStaticByItsClass { // verified
    private static int issued;
    //@ ensures \result > 0;
    int next() { synchronized (GuardsAStaticByItsClass.class) { return ++issued; } }
}

class RefillsWithoutALimit { // invariant
    interface Ticker { long read(); }
    private final Ticker ticker;
    private long last, tokens;
    //@ invariant tokens <= 5; // at RefillsWithoutALimit
    RefillsWithoutALimit(Ticker ticker) { this.ticker = ticker; last = ticker.read(); }
    synchronized void refill() { long now = ticker.read(); tokens += (now - last) / 1000; last = now; }
}

class ChargesAFeeItCannotCover { // invariant
    private long balance;
    //@ invariant balance >= 0; // at ChargesAFeeItCannotCover
    synchronized void deposit(int amount) { if (amount > 0) balance += amount; }
    synchronized void withdraw(int amount) { if (0 < amount && amount <= balance) balance -= amount > 10_000 ? amount + 25 : amount; }
}

class CouldOverflow { // verified
    private int total, rare;
    //@ ensures total == \old(total) + amount;
    synchronized void add(int amount) { total += amount; if (3 * amount == 711) rare++; }
}

class NeedsAComputedValue { // race
    private int hits;
    void record(int x, int y) { if (x * 7 + y == 1234 && y > 40) hits++; } // at NeedsAComputedValue
}

class NeedsAWideValueToBeCalled { // verified
    //@ requires code.length() == 2;
    //@ ensures \result == code.charAt(1);
    static char second(String code) { return code.charAt(1); }
}

class BreaksOnItsOwnResult { // postcondition
    //@ ensures \result != 0; // at BreaksOnItsOwnResult
    static int scramble(int x) { return (x * 31 + 17) % 1505; }
}

class NeedsAnAbstractClassWithState { // postcondition
    abstract static class Rule {
        final int weight;
        Rule(int weight) { this.weight = weight; }
        abstract boolean holds();
    }
    //@ ensures \result == 0; // at NeedsAnAbstractClassWithState
    static int score(Rule rule) { return rule.holds() ? rule.weight : 0; }
}
