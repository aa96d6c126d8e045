/** Threads and monitors. Each scenario prints its outcome in one piece. */
public class Threads {
    interface Body {
        void run() throws InterruptedException;
    }

    static final Object LOCK = new Object();
    static volatile int flag;
    static volatile String log = "";
    static int plain;

    static void outcome(Object value) {
        System.out.print(value);
    }

    static Thread thread(Body body) {
        return new Thread(() -> {
            try {
                body.run();
            } catch (InterruptedException e) {
                outcome("interrupted, flag " + Thread.currentThread().isInterrupted());
            }
        });
    }

    static Thread start(Body body) {
        Thread thread = thread(body);
        thread.start();
        return thread;
    }

    static void both(Body first, Body second) throws InterruptedException {
        Thread one = start(first);
        Thread other = start(second);
        one.join();
        other.join();
    }

    static void joinOrders() throws InterruptedException {
        plain = 1;
        start(() -> plain++).join();
        outcome(plain);
    }

    static void timedJoin() throws InterruptedException {
        Thread worker = start(() -> flag = 1);
        worker.join(1000);
        outcome(flag + " " + worker.isAlive());
    }

    static void sleepOrdersNothing() throws InterruptedException {
        start(() -> plain = 1);
        Thread.sleep(100);
        plain = 2;
    }

    static void startedTwice() throws InterruptedException {
        Thread worker = new Thread();
        Body starter = () -> {
            try {
                worker.start();
            } catch (IllegalThreadStateException e) {
                flag++;
            }
        };
        both(starter, starter);
        outcome(flag);
    }

    static void interruptSleep() {
        start(() -> {
            Thread.sleep(1);
            outcome("slept");
        }).interrupt();
    }

    static void waitForEver() throws InterruptedException {
        synchronized (LOCK) {
            while (true) LOCK.wait();
        }
    }

    static void interruptJoin() {
        Thread main = Thread.currentThread();
        start(() -> {
            main.join();
            outcome("joined");
        }).interrupt();
    }

    static void daemonInherited() {
        Thread parent = thread(() -> start(Threads::waitForEver));
        parent.setDaemon(true);
        parent.start();
        outcome("ended");
    }

    static void joinCycle() throws InterruptedException {
        Thread main = Thread.currentThread();
        start(main::join).join();
    }

    static void defaultNames() throws InterruptedException {
        both(() -> log = new Thread().getName(), () -> new Thread());
        outcome(log);
    }

    static Thread waiter(String name) throws InterruptedException {
        int before = flag;
        Thread thread = thread(() -> {
            synchronized (LOCK) {
                flag++;
                LOCK.wait();
                log += name;
            }
        });
        thread.setDaemon(true);
        thread.start();
        while (flag == before) Thread.yield();
        return thread;
    }

    static void notifyAny() throws InterruptedException {
        waiter("a");
        waiter("b");
        synchronized (LOCK) {
            LOCK.notify();
        }
        while (log.isEmpty()) Thread.onSpinWait();
        outcome(log);
    }

    static void notifyEvery() throws InterruptedException {
        Thread a = waiter("a");
        Thread b = waiter("b");
        synchronized (LOCK) {
            LOCK.notifyAll();
        }
        a.join();
        b.join();
        outcome(log);
    }

    /** The notification must reach somebody, even if the interrupted waiter was chosen first. */
    static void notifyAndInterrupt() throws InterruptedException {
        Thread a = waiter("a");
        waiter("b");
        synchronized (LOCK) {
            LOCK.notify();
            a.interrupt();
        }
        a.join();
        if (!log.contains("a")) {
            synchronized (LOCK) {
                while (!log.contains("b")) LOCK.wait(1);
            }
        }
        outcome(log);
    }

    /** A waiter that has not yet noticed its interrupt can still be notified. */
    static void interruptAndNotify() throws InterruptedException {
        Thread a = waiter("a");
        synchronized (LOCK) {
            a.interrupt();
            LOCK.notify();
        }
        a.join();
        outcome("log " + log);
    }

    /** Java lets a waiter that was notified first throw all the same. */
    static void lateInterrupt() throws InterruptedException {
        Thread a = waiter("a");
        synchronized (LOCK) {
            LOCK.notify();
            a.interrupt();
        }
        a.join();
        outcome(log.length());
    }

    static void bareWait(long millis) throws InterruptedException {
        synchronized (LOCK) {
            synchronized (LOCK) {
                LOCK.wait(millis);
            }
            outcome("woke holding " + Thread.holdsLock(LOCK));
        }
    }

    static void spurious() throws InterruptedException {
        synchronized (LOCK) {
            start(() -> {
                synchronized (LOCK) {
                    plain = 1;
                    LOCK.notify();
                }
            });
            LOCK.wait();
            outcome(plain);
        }
    }

    static void waitOnThread() throws InterruptedException {
        Thread worker = start(() -> flag = 1);
        synchronized (worker) {
            while (worker.isAlive()) worker.wait();
        }
        outcome(flag);
    }

    static void joinReleasesMonitor() throws InterruptedException {
        Thread worker = new Thread() {
            @Override
            public synchronized void run() {
                plain = 1;
            }
        };
        synchronized (worker) {
            worker.start();
            worker.join();
        }
        outcome(plain);
    }

    static void tornClone() throws InterruptedException {
        int[] cells = new int[2];
        both(() -> cells[1] = 1, cells::clone);
    }

    static void racingCopy() throws InterruptedException {
        int[] cells = new int[2];
        both(() -> cells[1] = 1, () -> System.arraycopy(cells, 0, new int[2], 0, 2));
    }

    static void exitRaces() {
        start(() -> {
            throw new IllegalStateException("before the exit");
        });
        System.exit(0);
    }

    static void exitEndsAll() {
        start(Threads::waitForEver);
        outcome("leaving");
        System.exit(0);
    }

    static void rootCause() {
        RuntimeException root = new IllegalStateException("root"); // the root cause
        throw new RuntimeException("outer", root);
    }

    static void ownLocals() throws InterruptedException {
        ThreadLocal<Integer> count = ThreadLocal.withInitial(() -> 0);
        Body body = () -> {
            count.set(count.get() + 1);
            Thread.yield();
            outcome(count.get());
        };
        both(body, body);
    }

    enum Level { LOW }

    static void benignCaches() throws InterruptedException {
        java.util.Map<String, Integer> hashed = new java.util.HashMap<>();
        hashed.put("k", 1);
        java.util.Map<String, Integer> sorted = new java.util.TreeMap<>(hashed);
        String text = new String("text");
        Body reader = () -> {
            Level.LOW.hashCode();
            outcome(hashed.keySet().size() + hashed.values().size() + hashed.entrySet().size()
                    + sorted.keySet().size() + sorted.entrySet().size() + text.hashCode() % 2 + " " + 0.5);
        };
        both(reader, reader);
    }

    static void sharedList() throws InterruptedException {
        java.util.List<Integer> list = new java.util.ArrayList<>();
        both(() -> list.add(1), list::size);
    }

    public static void main(String[] args) throws InterruptedException {
        switch (args[0]) {
            case "join-orders" -> joinOrders();
            case "timed-join" -> timedJoin();
            case "join-cycle" -> joinCycle();
            case "sleep-orders-nothing" -> sleepOrdersNothing();
            case "started-twice" -> startedTwice();
            case "interrupt-sleep" -> interruptSleep();
            case "interrupt-wait" -> start(Threads::waitForEver).interrupt();
            case "interrupt-join" -> interruptJoin();
            case "daemon-inherited" -> daemonInherited();
            case "left-waiting" -> start(Threads::waitForEver);
            case "default-names" -> defaultNames();
            case "notify-any" -> notifyAny();
            case "notify-every" -> notifyEvery();
            case "notify-and-interrupt" -> notifyAndInterrupt();
            case "interrupt-and-notify" -> interruptAndNotify();
            case "late-interrupt" -> lateInterrupt();
            case "timed-wait" -> bareWait(1);
            case "wait-zero" -> bareWait(0);
            case "spurious" -> spurious();
            case "wait-on-thread" -> waitOnThread();
            case "join-releases-monitor" -> joinReleasesMonitor();
            case "torn-clone" -> tornClone();
            case "racing-copy" -> racingCopy();
            case "exit-races" -> exitRaces();
            case "exit-ends-all" -> exitEndsAll();
            case "exit-status" -> System.exit(3);
            case "root-cause" -> rootCause();
            case "own-locals" -> ownLocals();
            case "benign-caches" -> benignCaches();
            case "shared-list" -> sharedList();
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}
