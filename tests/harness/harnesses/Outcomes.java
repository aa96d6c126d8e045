import java.io.IOException;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;

class CheckedAndDeclared { // verified
    //@ signals (IOException e) e.getMessage() == null;
    void fail() throws IOException { throw new java.io.EOFException(); }
}

class NamedByContract { // verified
    private final List<Integer> items = new ArrayList<>();
    //@ signals_only IndexOutOfBoundsException;
    synchronized int first() { return items.get(0); }
}

class NotNamedExactly { // exception
    private final int[] items = {};
    //@ signals_only RuntimeException;
    synchronized int first() { return items[0]; } // at NotNamedExactly
}

class ThrownOnPurpose { // verified
    private int count;
    //@ ensures count > 0;
    synchronized void add() { count++; }
    //@ ensures count >= 0;
    synchronized void remove() { if (count == 0) throw new IllegalStateException(); count--; }
}

class NoContract { // verified
    private final Deque<Integer> items = new ArrayDeque<>();
    synchronized void add(boolean any) { items.add(1); }
    synchronized int remove() { return items.removeFirst(); }
}

class OnlyWhenOverlapping { // exception
    private final AtomicInteger inside = new AtomicInteger();
    void visit() {
        if (inside.incrementAndGet() > 1) throw new IllegalStateException(); // at OnlyWhenOverlapping
        inside.decrementAndGet();
    }
}

class CheckThenRemove { // exception
    private final Queue<Integer> items = new ConcurrentLinkedQueue<>(List.of(1));
    int next() { return items.isEmpty() ? 0 : items.remove(); } // at CheckThenRemove
}

class DroppedWithItsFailure { // verified
    private int count = 1;
    //@ requires count > 0;
    void take() { synchronized (this) { assert count > 0; count--; } }
}

class Mutex { // verified
    private final ReentrantLock lock = new ReentrantLock();
    void acquire() { lock.lock(); }
    void release() { lock.unlock(); }
}

class MissingNotify { // deadlock
    private boolean isOpen;
    synchronized void open() { isOpen = true; }
    synchronized void pass() throws InterruptedException { while (!isOpen) wait(); } // at MissingNotify
}

class NotifyOne { // deadlock 3
    private boolean isOpen;
    synchronized void open() { isOpen = true; notify(); }
    synchronized void pass() throws InterruptedException { while (!isOpen) wait(); } // at NotifyOne
}

class SpinGate { // verified
    private volatile boolean isOpen;
    void open() { isOpen = true; }
    void pass() { while (!isOpen) Thread.onSpinWait(); }
}

class LostSignal { // deadlock
    private volatile int opened;
    void open() { opened = 1; }
    void pass() { if (opened == 0) while (opened != 2) Thread.yield(); } // at LostSignal
}

class PollsInVain { // deadlock
    private final AtomicInteger turn = new AtomicInteger();
    void pass() throws InterruptedException {
        if (turn.getAndIncrement() > 0) while (true) Thread.sleep(10); // at PollsInVain
        turn.decrementAndGet();
    }
}

class IdleWorker { // verified
    private final ExecutorService pool = Executors.newSingleThreadExecutor();
    //@ ensures \result == 1;
    int compute() throws Exception { return pool.submit(() -> 1).get(); }
}

class FailingWorker { // assertion
    private volatile int level;
    FailingWorker() { new Thread(() -> { assert level < 2; }).start(); } // at FailingWorker
    synchronized void raise() { level++; }
}

class LostUpdate { // linearizability
    private final AtomicInteger count = new AtomicInteger();
    //@ ensures count.get() == \old(count.get()) + 1;
    /*@ atomic @*/ void add() { count.set(count.get() + 1); } // at LostUpdate
}

class SerialClause { // postcondition
    private int count;
    //@ ensures count == \old(count) + 2; // at SerialClause
    /*@ atomic @*/ synchronized void add() { count++; }
}

class InvariantAtTheEnd { // invariant
    private volatile int left, right;
    //@ invariant left == right; // at InvariantAtTheEnd
    //@ requires 1 <= to <= 2;
    /*@ atomic @*/ void set(int to) { left = to; right = to; }
}

/** Each history is sequentially consistent, but a read may miss a write that has returned. */
class AgainstRealTime { // linearizability
    private volatile int shared;
    private volatile boolean isBusy;
    /*@ atomic @*/ synchronized void add() { isBusy = true; shared++; isBusy = false; }
    /*@ atomic @*/ int get() { return isBusy ? 0 : shared; } // at AgainstRealTime
}

class TwoSingletons { // linearizability
    private volatile /*@ nullable @*/ Object instance;
    /*@ atomic @*/ Object get() {
        Object seen = instance;
        if (seen == null) instance = seen = new Object(); // at TwoSingletons
        return seen;
    }
}

class OneSingleton { // verified
    private final AtomicReference<Object> instance = new AtomicReference<>();
    /*@ atomic @*/ Object get() { instance.compareAndSet(null, new Object()); return instance.get(); }
}

class TornSnapshot { // linearizability
    private volatile int x, y;
    /*@ atomic @*/ synchronized void move() { x++; y++; }
    /*@ atomic @*/ List<Integer> where() { return List.of(x, y); } // at TornSnapshot
}

class WholeSnapshot { // verified
    record Point(int x, int[] rest) {}
    private int x;
    /*@ atomic @*/ synchronized void move() { x++; }
    /*@ atomic @*/ synchronized Point where() { return new Point(x, new int[] {x}); }
    /*@ atomic @*/ synchronized Map<String, Integer> named() { return new HashMap<>(Map.of("x", x)); }
}

class BlockingAndAtomic { // verified
    private final BlockingQueue<Integer> items = new ArrayBlockingQueue<>(1);
    /*@ atomic @*/ void put(boolean one) throws InterruptedException { items.put(one ? 1 : 0); }
    /*@ atomic @*/ int take() throws InterruptedException { return items.take(); }
}

class CountsItsWaiters { // verified
    private final Object lock = new Object();
    private volatile int waiting;
    private boolean isOpen;
    //@ invariant waiting >= 0;
    int waiting() { return waiting; }
    void open() { synchronized (lock) { isOpen = true; lock.notifyAll(); } }
    void pass() throws InterruptedException {
        synchronized (lock) { waiting++; while (!isOpen) lock.wait(); waiting--; }
    }
}

/** Only a spurious wake-up ends its wait, and that is so in the serial order too. */
class WaitsOnce { // verified
    private boolean isOpen;
    synchronized void open() { isOpen = true; notifyAll(); }
    synchronized void pass() throws InterruptedException { if (!isOpen) wait(); }
}

class MiscountsItsWaiters { // deadlock
    private final Object lock = new Object();
    private volatile int waiting;
    private boolean isOpen;
    int open() { synchronized (lock) { isOpen = true; if (waiting > 1) lock.notifyAll(); return waiting; } }
    void pass() throws InterruptedException {
        synchronized (lock) { waiting++; while (!isOpen) lock.wait(); waiting--; } // at MiscountsItsWaiters
    }
}

/** The search learns to leave the first entry of `add` out only as it replays this failure. */
class IteratesWithoutTheLock { // exception
    private final List<Integer> items = java.util.Collections.synchronizedList(new java.util.ArrayList<>());
    //@ ensures true;
    void add() { items.add(1); }
    void visit() { for (Integer each : items) {} } // at IteratesWithoutTheLock
}

/** The invariant can break only while it is excused, by a call that then never lets it be seen. */
class BrokenBehindAWaiter { // inconclusive: it can never exit
    private final Object lock = new Object();
    public final Semaphore never = new Semaphore(0);
    private volatile boolean isInside, isBroken;
    //@ invariant !isBroken;
    void spoil() { if (isInside) isBroken = true; }
    void stay() { synchronized (lock) { isInside = true; never.acquireUninterruptibly(); } }
}

/** Two calls can both find the one element there. */
class AtomicWithPrecondition { // exception
    private record Node(int value, /*@ nullable @*/ Node next) {}
    private final AtomicReference<Node> top = new AtomicReference<>();
    /*@ atomic @*/ void push(boolean one) {
        Node seen;
        do seen = top.get(); while (!top.compareAndSet(seen, new Node(one ? 1 : 0, seen)));
    }
    //@ requires top.get() != null;
    /*@ atomic @*/ int pop() {
        Node seen;
        do seen = top.get(); while (!top.compareAndSet(seen, seen.next)); // at AtomicWithPrecondition
        return seen.value;
    }
}

class WeakSizeBesideAtomic { // verified
    private volatile int added, removed;
    /*@ atomic @*/ synchronized void add() { added++; }
    /*@ atomic @*/ synchronized boolean remove() { if (removed == added) return false; removed++; return true; }
    int roughSize() { return added - removed; }
}

/** Correct for one producer and one consumer. */
class SingleProducer { // linearizability
    private final AtomicIntegerArray slots = new AtomicIntegerArray(8);
    private volatile int head, tail;
    /*@ atomic @*/ void offer(boolean one) { slots.set(tail, one ? 1 : 2); tail++; } // at SingleProducer
    /*@ atomic @*/ int poll() { if (head == tail) return 0; int value = slots.get(head); head++; return value; } // at SingleProducer
}

class WorkerWakes { // verified
    private int pending;
    synchronized void submit() {
        pending++;
        new Thread(() -> { synchronized (this) { pending--; notifyAll(); } }).start();
    }
    synchronized void awaitIdle() throws InterruptedException { while (pending > 0) wait(); }
}

class WorkerForgetsToWake { // deadlock
    private int pending;
    synchronized void submit() {
        pending++;
        new Thread(() -> { synchronized (this) { pending--; } }).start();
    }
    synchronized void awaitIdle() throws InterruptedException { while (pending > 0) wait(); } // at WorkerForgetsToWake
}

class WorkerMakesOnlyOne { // deadlock
    private int items;
    WorkerMakesOnlyOne() { new Thread(() -> { synchronized (this) { items++; notifyAll(); } }).start(); }
    synchronized void take() throws InterruptedException { while (items == 0) wait(); items--; } // at WorkerMakesOnlyOne
}

class WorkerShutsTheGate { // verified
    private boolean isShut;
    WorkerShutsTheGate() { new Thread(() -> { synchronized (this) { isShut = true; } }).start(); }
    synchronized void pass() throws InterruptedException { while (isShut) wait(); }
    synchronized void open() { isShut = false; notifyAll(); }
}

class HandsOver { // verified
    private final SynchronousQueue<Integer> queue = new SynchronousQueue<>();
    void put() throws InterruptedException { queue.put(1); }
    int take() throws InterruptedException { return queue.take(); }
}

class BarrierOfTwo { // verified
    private final CyclicBarrier barrier = new CyclicBarrier(2);
    int await() throws Exception { return barrier.await(); }
}

class BarrierThatWorksOnce { // deadlock
    private int arrived, round;
    synchronized void await() throws InterruptedException {
        int mine = round;
        if (++arrived == 2) { arrived = 0; if (++round == 1) notifyAll(); }
        while (mine == round) wait(); // at BarrierThatWorksOnce
    }
}

class BarrierThatWakesOne { // deadlock 3
    private int arrived, round;
    synchronized void await() throws InterruptedException {
        int mine = round;
        if (++arrived == 3) { arrived = 0; round++; notify(); }
        while (mine == round) wait(); // at BarrierThatWakesOne
    }
}
