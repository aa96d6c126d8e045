import java.time.Duration;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.*;

class Threshold { // invariant
    private int level;
    //@ invariant level <= 100; // at Threshold
    synchronized void set(int to) { level = to; }
}

class NamedConstant { // postcondition
    static final int LIMIT = 250;
    //@ ensures \result != LIMIT + 1; // at NamedConstant
    int same(int value) { return value; }
}

class Sorted { // postcondition
    //@ ensures \result <==> (\forall int i; 0 < i < a.length; a[i - 1] <= a[i]); // at Sorted
    static boolean isSorted(int[] a) { return a.length < 2 || a[0] <= a[1]; }
}

class NullWhereAllowed { // exception
    //@ ensures \result >= 0;
    int length(/*@ nullable @*/ String text) { return text.length(); } // at NullWhereAllowed
}

class NoNullOtherwise { // verified
    //@ ensures \result >= 0;
    int length(String text, Integer box, List<String> more, int[] numbers) { return text.length() + more.size(); }
}

class EmptyString { // exception
    //@ ensures true;
    char first(String text) { return text.charAt(0); } // at EmptyString
}

enum Colour { RED, GREEN, BLUE }

class Enums { // postcondition
    //@ ensures \result < 2; // at Enums
    int rank(Colour colour, TimeUnit unit, Duration time) { return colour.ordinal(); }
}

class Containers { // postcondition
    //@ ensures \result < 6; // at Containers
    int total(List<String> list, Set<Integer> set, Map<String, Long> map) {
        int total = set.size();
        for (String each : list) total += each.length();
        for (long each : map.values()) total += each > 0 ? 1 : 0;
        return total;
    }
}

class Scalars { // postcondition
    //@ ensures \result; // at Scalars
    boolean unless(boolean z, char c, byte b, long j, double d, Short s) {
        return !(z && c == 'b' && b == -1 && j == 2 && d == 0.5 && s == 0);
    }
}

class Box<T extends Comparable<T>> {
    private /*@ nullable @*/ T largest;
    //@ ensures largest.compareTo(item) >= 0;
    synchronized void offer(T item) { if (largest == null || largest.compareTo(item) < 0) largest = item; }
    synchronized /*@ nullable @*/ T largest() { return largest; }
}

class Words extends Box<String> { // verified
    synchronized int length() { return largest() == null ? 0 : largest().length(); }
}

class Functions { // postcondition
    //@ ensures \result == 0; // at Functions
    int apply(Predicate<String> test, Supplier<Integer> source, Comparator<String> order, Runnable hook) {
        hook.run();
        return test.test("x") && order.compare("a", "b") < 0 ? source.get() - 1 : 0;
    }
}

interface Meter {
    //@ requires scale > 0; // at BreaksCallee
    //@ ensures \result == 2;
    int read(int scale);
}

class TrustsItsMeter { // verified
    //@ ensures \result == 2;
    int sample(Meter meter) { return meter.read(1); }
}

class BreaksCallee { // precondition
    int sample(Meter meter) { return meter.read(0); }
}

interface Oracle {
    //@ ensures \result == 42;
    int answer();
}

class NoStubFits { // inconclusive: no answer of the stub for Oracle.answer
    //@ ensures false;
    int ask(Oracle oracle) { return oracle.answer(); }
}

class Wallet {
    int coins;
    //@ requires coins > 1;
    Wallet(int coins) { this.coins = coins; }
}

class Aliasing { // postcondition
    //@ requires from.coins > 0;
    //@ ensures from.coins == \old(from.coins) - 1; // at Aliasing
    synchronized void pay(Wallet from, Wallet to) { from.coins--; to.coins++; }
}

class NotAliased { // verified
    //@ requires from != to && from.coins > 0;
    //@ ensures from.coins == \old(from.coins) - 1;
    synchronized void pay(Wallet from, Wallet to) { from.coins--; to.coins++; }
}

class Peers { // deadlock
    private int money = 1;
    //@ requires other != this;
    synchronized void pay(Peers other) { other.receive(); } // at Peers
    private synchronized void receive() { money++; } // at Peers
}

final class Lease {
    private Lease() {}
    static Lease of(Leases owner) { return new Lease(); }
}

class Leases { // invariant
    private final Set<Lease> out = new HashSet<>();
    private int count;
    //@ invariant count == out.size(); // at Leases
    synchronized Lease acquire() { Lease made = Lease.of(this); out.add(made); count++; return made; }
    //@ requires out.contains(lease);
    synchronized void release(Lease lease) { out.remove(lease); }
}

class Tickets { // invariant
    private int issued = 5000, returned;
    //@ invariant returned == 0; // at Tickets
    synchronized int take() { return issued++; }
    synchronized void give(int ticket) { if (ticket == issued - 1) returned++; }
}

class NoPool { // error: there are no values for the ResultSet
    //@ ensures true;
    void load(java.sql.ResultSet rows) {}
    void other() {}
}

class NeverAllowed { // inconclusive: the precondition of NeverAllowed.odd never held
    //@ requires n * n == 50;
    void odd(int n) {}
    //@ ensures true;
    void other() {}
}

class Unbuildable { // error: cannot be built
    private Unbuildable() {}
    //@ ensures true;
    void use() {}
}

class AlwaysThrows { // inconclusive: no AlwaysThrows was built
    AlwaysThrows() { throw new IllegalStateException(); }
    //@ ensures false;
    void use() {}
}

class SecondConstructor { // invariant
    private final int size;
    //@ invariant size >= 0; // at SecondConstructor
    SecondConstructor() { size = 0; }
    SecondConstructor(int size) { this.size = size; }
}

class ByFactory { // postcondition
    private final int size;
    private ByFactory(int size) { this.size = size; }
    static ByFactory sized(int size) { return new ByFactory(size); }
    //@ ensures \result >= 0; // at ByFactory
    int size() { return size; }
}

enum Switch { // race
    ONLY;
    private boolean isOn;
    //@ ensures true;
    void flip() { isOn = !isOn; } // at Switch
}

class OnlyStatic { // postcondition
    private static volatile int count;
    private OnlyStatic() {}
    //@ ensures count == \old(count) + 1; // at OnlyStatic
    static void add() { count++; }
}

class HiddenMethods { // verified
    private int depth;
    //@ invariant depth == 0;
    private void dive() { depth++; }
    /*@ helper @*/ void lurk() { depth++; }
    synchronized void visit() {}
}

record Range(int low, int high) { // verified
    //@ requires low <= high;
    Range {}
    //@ ensures \result >= 0;
    long width() { return high - low; }
}

class JdkValues { // postcondition
    //@ ensures !\result; // at JdkValues
    <T> boolean differ(UUID one, UUID other, Class<T> type, T value, java.nio.ByteBuffer bytes) {
        return !one.equals(other) && type.cast(value) == value && bytes.remaining() == 2;
    }
}

class JdkContainers { // postcondition
    //@ ensures \result < 4; // at JdkContainers
    static int total(BlockingQueue<String> queue, Iterator<String> rest, Map.Entry<String, Integer> entry) {
        return queue.size() + (rest.hasNext() ? 1 : 0) + entry.getValue();
    }
}

class TasksOverlapCalls { // race
    private final Executor executor;
    private int done;
    //@ ensures true;
    TasksOverlapCalls(Executor executor) { this.executor = executor; }
    synchronized void submit() { executor.execute(() -> done++); } // at TasksOverlapCalls
}

class OnAPool { // verified
    private final ScheduledExecutorService pool;
    //@ ensures true;
    OnAPool(ScheduledExecutorService pool) { this.pool = pool; }
    //@ ensures \result == 1;
    int ask() throws Exception { return pool.submit(() -> 1).get(); }
}

class FactorysThreadsRun { // assertion
    //@ ensures true;
    void spawn(ThreadFactory threads) {
        threads.newThread(() -> { assert false; }).start(); // at FactorysThreadsRun
    }
}

class CallbackFails { // invariant
    private boolean isBusy;
    //@ invariant !isBusy; // at CallbackFails
    synchronized void run(Callable<Void> task) throws Exception { isBusy = true; task.call(); isBusy = false; }
}

interface Reliable {
    /*@ normal_behavior
      @   ensures true; @*/
    void send() throws java.io.IOException;
}

interface Action<E extends Exception> {
    void run() throws E;
}

class CallbackCannotFail { // verified
    /*@ normal_behavior
      @   ensures true; @*/
    void run(Reliable link, Action<RuntimeException> action) throws Exception { link.send(); action.run(); }
}

class FutureCompletes { // assertion
    //@ ensures true;
    void load(Supplier<CompletionStage<String>> source) {
        CompletableFuture<String> future = source.get().toCompletableFuture();
        assert !future.isDone() || future.isCompletedExceptionally(); // at FutureCompletes
    }
}

class FutureStaysPending { // assertion
    //@ ensures true;
    void load(Supplier<Future<String>> source) {
        assert source.get().isDone(); // at FutureStaysPending
    }
}

class Handles { // invariant
    static final class Handle { private Handle() {} }
    private int closed;
    //@ invariant closed == 0; // at Handles
    synchronized Handle open() { return new Handle(); }
    synchronized void close(Handle handle) { closed++; }
}

class GoodHandles { // verified
    static final class Handle { private Handle() {} }
    Handle open() { return new Handle(); }
    //@ ensures true;
    void close(Handle handle) {}
}

class NoHandleGiven { // inconclusive: no earlier call gave NoHandleGiven.close a value for `handle`
    static final class Handle { private Handle() {} }
    /*@ nullable @*/ Handle open() { return null; }
    //@ ensures true;
    void close(/*@ nullable @*/ Handle handle) {}
}

class ByBuilder { // invariant
    static final class Builder {
        private int size = 1;
        ByBuilder build() { return new ByBuilder(this); }
    }
    private int left;
    //@ invariant left >= 0; // at ByBuilder
    private ByBuilder(Builder builder) { left = builder.size; }
    synchronized void use() { left--; }
}

class TakesWhatIsBuilt { // postcondition
    //@ ensures false; // at TakesWhatIsBuilt
    void take(ByBuilder built) {}
}

class TakesTwoBounds { // verified
    //@ ensures true;
    <T extends Runnable & Comparable<T>> int run(T task) { task.run(); return task.compareTo(task); }
}
