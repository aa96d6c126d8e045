import java.util.Random;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;
import jmlcheck.Verify;

// Each class says what its main gives. The line of a violation is marked "here".

class Threads {
    interface Body { void run() throws Exception; }

    static Thread start(boolean isDaemon, Body body) {
        Thread thread = new Thread(() -> {
            try { body.run(); } catch (Exception failure) { throw new IllegalStateException(failure); }
        });
        thread.setDaemon(isDaemon);
        thread.start();
        return thread;
    }
}

class LostUpdateSpin { // deadlock
    static volatile int done;
    public static void main(String[] args) {
        for (int i = 0; i < 2; i++) new Thread(() -> done++).start();
        while (done < 2) { // here
            Thread.onSpinWait();
        }
    }
}

class AmongEndlessStates { // deadlock
    static volatile int done, count;
    public static void main(String[] args) {
        for (int i = 0; i < 2; i++) new Thread(() -> done++).start();
        while (done < 2) Thread.onSpinWait(); // here
        while (count >= 0 && Verify.chooseBoolean()) count++;
    }
}

class TwoBusyWaits { // verified
    public static void main(String[] args) {
        for (int i = 0; i < 2; i++) {
            long deadline = System.nanoTime() + 1_000_000_000;
            while (System.nanoTime() < deadline) { }
        }
    }
}

class RightSpin { // verified
    static final AtomicInteger done = new AtomicInteger();
    public static void main(String[] args) {
        for (int i = 0; i < 2; i++) new Thread(done::incrementAndGet).start();
        while (done.get() < 2) Thread.onSpinWait();
    }
}

class LeakedSpinLock { // deadlock
    static final AtomicBoolean held = new AtomicBoolean();
    static void lock() { while (held.getAndSet(true)) Thread.yield(); } // here
    public static void main(String[] args) throws Exception {
        Thread other = new Thread(() -> lock());
        other.start();
        lock();
        other.join();
    }
}

class BothDefer { // deadlock
    static volatile boolean first, second;
    public static void main(String[] args) {
        new Thread(() -> {
            while (true) { second = true; while (first) Thread.yield(); second = false; }
        }).start();
        while (true) { first = true; while (second) Thread.yield(); first = false; } // here
    }
}

class Peterson { // endless
    static volatile boolean first, second, isFirstsTurn;
    public static void main(String[] args) {
        new Thread(() -> {
            while (true) { second = true; isFirstsTurn = true; while (first && isFirstsTurn) { } second = false; }
        }).start();
        while (true) { first = true; isFirstsTurn = false; while (second && !isFirstsTurn) { } first = false; }
    }
}

class IdleServer { // endless
    static final BlockingQueue<String> requests = new LinkedBlockingQueue<>();
    public static void main(String[] args) throws Exception {
        requests.add("one");
        while (true) {
            String request = requests.poll(100, TimeUnit.MILLISECONDS);
            if (request == null) continue;
            if (request.isEmpty()) throw new IllegalArgumentException();
        }
    }
}

class Pipeline { // endless
    static volatile boolean runs = true;
    public static void main(String[] args) throws Exception {
        SynchronousQueue<String> pipe = new SynchronousQueue<>();
        Threads.start(false, () -> { while (runs) pipe.take(); });
        while (runs) pipe.put("item");
    }
}

class Blinker { // endless
    static volatile boolean runs = true, isOn;
    public static void main(String[] args) {
        while (runs) isOn = !isOn;
    }
}

class Ticker { // endless
    public static void main(String[] args) {
        Executors.newScheduledThreadPool(1)
                .scheduleAtFixedRate(() -> System.out.println("tick"), 0, 1, TimeUnit.SECONDS);
    }
}

class DeclaredEndless { // endless
    static volatile boolean stops;
    //@ diverges true;
    static void serve() { while (!stops) Thread.yield(); }
    public static void main(String[] args) {
        stops = Verify.chooseBoolean();
        serve();
    }
}

class EndlessByMistake { // deadlock
    public static void main(String[] args) {
        if (Verify.chooseBoolean()) return;
        while (true) Thread.yield(); // here
    }
}

class DaemonSpins { // verified
    static volatile boolean stops;
    public static void main(String[] args) {
        Threads.start(true, () -> { while (!stops) Thread.yield(); });
    }
}

class PollsAStage { // deadlock
    public static void main(String[] args) throws Exception {
        CompletableFuture<String> never = new CompletableFuture<>();
        while (true) {
            try {
                never.get(10, TimeUnit.MILLISECONDS); // here
                return;
            } catch (TimeoutException again) { }
        }
    }
}

class PollsForTermination { // deadlock
    public static void main(String[] args) throws Exception {
        ExecutorService pool = Executors.newSingleThreadExecutor();
        pool.execute(() -> { });
        while (!pool.awaitTermination(1, TimeUnit.SECONDS)) System.out.println("waiting"); // here
    }
}

class LocalLoop { // deadlock
    public static void main(String[] args) {
        for (int i = 0; i != 3; i = (i + 2) % 8) { } // here
    }
}

class LocalEndless { // endless
    public static void main(String[] args) {
        while (true) { for (int i = 0; i < 3; i++) { } }
    }
}

class Redraws { // verified
    //@ normal_behavior ensures \result != 0;
    static int draw(Random random) {
        int drawn;
        do drawn = random.nextInt(3); while (drawn == 0);
        return drawn;
    }
    public static void main(String[] args) { draw(new Random()); }
}

class NeverHalves { // postcondition
    //@ normal_behavior requires n >= 0; // here
    static void shrink(int n) { while (n > 0) n = (n + 1) / 2; }
    public static void main(String[] args) { shrink(4); }
}

class MayNeverHalve { // endless
    //@ behavior requires n >= 0; diverges n > 0;
    static void shrink(int n) { while (n > 0) n = (n + 1) / 2; }
    public static void main(String[] args) { shrink(4); }
}

class OnlySpuriously { // deadlock
    static boolean isReady;
    static volatile boolean isDone;
    public static void main(String[] args) {
        Object lock = new Object();
        Threads.start(true, () -> { synchronized (lock) { while (!isReady) lock.wait(); } isDone = true; });
        synchronized (lock) { isReady = true; }
        while (!isDone) Thread.yield(); // here
    }
}

class TimedOnlySpuriously { // deadlock
    public static void main(String[] args) throws Exception {
        Lock lock = new ReentrantLock();
        Condition never = lock.newCondition();
        lock.lock();
        while (!never.await(10, TimeUnit.MILLISECONDS)) { } // here
    }
}

class ConnectsLater { // verified
    static final ConnectsLater IT = new ConnectsLater();
    boolean isConnected;
    //@ requires isConnected;
    synchronized void receive() throws InterruptedException { while (!isConnected) wait(100); }
    public static void main(String[] args) throws Exception {
        Threads.start(false, () -> { synchronized (IT) { IT.isConnected = true; } });
        IT.receive();
    }
}

class NeverConnects { // precondition
    static final NeverConnects IT = new NeverConnects();
    boolean isConnected;
    //@ requires isConnected; // here
    synchronized void receive() throws InterruptedException { while (!isConnected) wait(100); }
    public static void main(String[] args) { Threads.start(true, IT::receive); }
}

class CountsWakeups { // bounded
    static boolean isReady;
    static int wakeups;
    public static void main(String[] args) throws Exception {
        Object lock = new Object();
        Threads.start(false, () -> { synchronized (lock) { isReady = true; lock.notify(); } });
        synchronized (lock) { while (!isReady) { lock.wait(); wakeups++; } }
        assert wakeups >= 0;
    }
}

class CountsParks { // assertion
    static volatile boolean isReady;
    public static void main(String[] args) {
        Thread main = Thread.currentThread();
        Threads.start(false, () -> { isReady = true; LockSupport.unpark(main); });
        int parks = 0;
        for (; !isReady; parks++) LockSupport.park();
        assert parks < 2; // here
    }
}

class WaitsBesideAHeartbeat { // deadlock
    public static void main(String[] args) throws Exception {
        Threads.start(true, () -> { while (true) LockSupport.parkNanos(100); });
        CountDownLatch both = new CountDownLatch(2);
        Threads.start(false, both::countDown);
        both.await(); // here
    }
}
