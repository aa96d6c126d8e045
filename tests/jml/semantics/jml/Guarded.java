import java.util.*;
import java.util.concurrent.locks.*;

// This file has no JML, so null is allowed everywhere.
class Guarded {
    @interface GuardedBy { String value(); }

    final ReentrantLock lock = new ReentrantLock();
    final ReadWriteLock table = new ReentrantReadWriteLock();
    String none;
    @GuardedBy("this") int a = 1;
    @GuardedBy("lock") int b;
    @GuardedBy("table") int c;
    @GuardedBy("Guarded.class") static int d = 1;
    @GuardedBy("itself") final List<String> list = new ArrayList<>();
    @GuardedBy(value = "lock()") long e;

    Lock lock() { return lock; }
    String pass(String text) { return text; }

    @GuardedBy("lock")   // fails: lock-discipline
    void step() { b++; }

    class Inner {
        @GuardedBy("Guarded.this") int f;
    }

    static void testHeld() throws Exception {
        var g = new Guarded();
        g.pass(null);
        Runnable work = () -> {
            synchronized (g) { g.a++; }
            g.lock.lock();
            try { g.step(); g.e++; } finally { g.lock.unlock(); }
        };
        Thread thread = new Thread(work);
        thread.start();
        work.run();
        thread.join();
        synchronized (g) { g.new Inner().f++; }
        synchronized (Guarded.class) { d++; }
        synchronized (g.list) { g.list.add(""); }
        g.table.writeLock().lock();
        g.c++;
    }

    static void testReadLock() {
        var g = new Guarded();
        g.table.readLock().lock();
        int seen = g.c;
        g.c = seen;   // fails: lock-discipline
    }

    static void testMonitorOfALock() {
        var g = new Guarded();
        synchronized (g.lock) { g.b++; }   // fails: lock-discipline
    }

    static void testHeldByAnother() throws Exception {
        var g = new Guarded();
        Thread thread = new Thread(() -> g.lock.lock());
        thread.start();
        thread.join();
        g.e = 1;   // fails: lock-discipline
    }

    static void testMethod() { new Guarded().step(); }
    static void testStatic() { d++; }   // fails: lock-discipline
    static void testItself() { new Guarded().list.add(""); }   // fails: lock-discipline
    static void testInner() { new Guarded().new Inner().f++; }   // fails: lock-discipline
}
