import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import jmlcheck.Verify;

/** An entry failure waits for a redo, and is reported when none can come. */
public class Entries {
    static volatile boolean open;
    static volatile boolean held;
    static volatile int total;
    static final Object LOCK = new Object();

    //@ requires open; // at spins, diverges, dropped, exits, meets-assertion, starved, deadlocks
    static void needsOpen(Runnable body) {
        body.run();
    }

    static void spinUntil(boolean wanted) {
        while (held != wanted) {
            Thread.onSpinWait();
        }
    }

    static void takeLock() {
        synchronized (LOCK) {
            total++;
        }
    }

    static void holdLock(Runnable meanwhile) {
        new Thread(() -> {
            synchronized (LOCK) {
                held = true;
                meanwhile.run();
            }
        }).start();
        spinUntil(true);
    }

    static void loopLocally() {
        int phase = 0;
        while (phase < 2) {
            phase = 1 - phase;
        }
    }

    static void fail() {
        assert false;
    }

    static void joinSelf() {
        try {
            Thread.currentThread().join();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    static void startBusyDaemon() {
        Thread busy = new Thread(() -> spinUntil(false));
        busy.setDaemon(true);
        busy.start();
    }

    static void redoneDespiteBusyThread() {
        startBusyDaemon();
        holdLock(() -> open = true);
        startBusyDaemon();
        needsOpen(Entries::takeLock);
    }

    //@ ensures total == \old(total); // at own-atomic
    static void makesAnAtomic() {
        int seen = total;
        new AtomicInteger(seen);
    }

    //@ ensures total == \old(total) + 1;
    static int[] scratchThenLock() {
        int[] scratch = {1};
        scratch[0]++;
        takeLock();
        return scratch;
    }

    //@ ensures \fresh(\result);
    static Object madeBeforeRedo() {
        Object made = new Object();
        takeLock();
        return made;
    }

    //@ ensures \result == total;
    static int longTail() {
        int seen = total;
        int sum = 0;
        for (int i = 0; i < 300_000; i++) {
            sum += i & 1;
        }
        return Verify.chooseBoolean() ? seen : seen + sum - 150_000;
    }

    //@ ensures total == \old(total); // at join-is-no-redo
    static void runsAWriter() throws InterruptedException {
        Thread writer = new Thread() {
            @Override
            public synchronized void run() {
                total = 1;
            }
        };
        writer.start();
        writer.join();
    }

    static final ReentrantLock GATE = new ReentrantLock();

    //@ requires !GATE.isLocked();
    //@ ensures GATE.getHoldCount() == \old(GATE.getHoldCount()); // at leaks-its-lock
    static void visit(boolean leaks) {
        GATE.lock();
        if (!leaks) {
            GATE.unlock();
        }
    }

    static void twice(Runnable task) {
        new Thread(task).start();
        task.run();
    }

    static void besideAWrite(Runnable task) {
        new Thread(() -> total = 1).start();
        task.run();
    }

    public static void main(String[] args) throws InterruptedException {
        switch (args[0]) {
            case "spins" -> needsOpen(() -> spinUntil(true)); // precondition
            case "diverges" -> needsOpen(Entries::loopLocally); // precondition
            case "dropped" -> needsOpen(() -> Verify.assume(false)); // precondition
            case "exits" -> needsOpen(() -> System.exit(0)); // precondition
            case "meets-assertion" -> needsOpen(Entries::fail); // precondition
            case "deadlocks" -> needsOpen(Entries::joinSelf); // precondition
            case "starved" -> { holdLock(() -> spinUntil(false)); needsOpen(Entries::takeLock); } // precondition
            case "redone" -> redoneDespiteBusyThread(); // verified
            case "own-atomic" -> besideAWrite(Entries::makesAnAtomic); // postcondition
            case "join-is-no-redo" -> runsAWriter(); // postcondition
            case "leaks-its-lock" -> visit(true); // postcondition
            case "returns-its-lock" -> visit(false); // verified
            case "scratch-is-no-write" -> twice(Entries::scratchThenLock); // verified
            case "stays-fresh" -> twice(Entries::madeBeforeRedo); // verified
            case "exit-follows-last-action" -> besideAWrite(Entries::longTail); // verified
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}
