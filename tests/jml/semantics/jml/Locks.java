import java.util.concurrent.locks.*;

/*@ nullable_by_default @*/
class Locks {
    static Object shared;
    final Object first = new Object(), second = new Object();
    Object absent;
    int both = 1;
    //@ monitors_for both <- first, second, absent;
    /*@ monitored @*/ int own = 1;
    /*@ monitored @*/ static int all = 1;

    static void testHeld() {
        var l = new Locks();
        synchronized (l.first) { synchronized (l.second) { l.both++; } }
        synchronized (l) { l.own++; }
        synchronized (Locks.class) { all++; }
        //@ assert l.own == 2;
    }

    static void testOneOfTwo() {
        var l = new Locks();
        synchronized (l.first) { int seen = l.both; }   // fails: lock-discipline
    }

    static void testOtherInstance() {
        var l = new Locks();
        synchronized (new Locks()) { l.own = 0; }   // fails: lock-discipline
    }

    static void testStatic() { all = 2; }   // fails: lock-discipline

    static class Leaky {
        /*@ monitored @*/ int n;
        Leaky() { n = 1; shared = this;
            n = 2; }   // fails: lock-discipline
    }

    static void testPublishedEarly() { new Leaky(); }

    static void testLockset() {
        Object monitor = new Object();
        var lock = new ReentrantLock();
        //@ assert \lockset.isEmpty();
        synchronized (monitor) {
            lock.lock();
            //@ assert \lockset.has(monitor) && \lockset.has(lock) && \lockset.size() == 2;
        }
        lock.unlock();
        //@ assert \lockset.has(lock);   // fails: assertion
    }

    //@ ensures \lockset.isEmpty();
    synchronized void released() {}

    static void testExitFollowsRelease() { new Locks().released(); }

    static class Box { int n; Object item; /*@ ghost static Object noted; @*/ }

    static void testThreadLocal() {
        Box box = new Box(), inner = new Box();
        box.item = inner;
        //@ set Box.noted = inner;
        //@ assert \thread_local(inner);
        shared = box;
        box.item = null;
        //@ assert \thread_local(inner);
        box.item = inner;
        //@ assert \thread_local(inner);   // fails: assertion
    }

    static volatile Box slot;

    static void testHeldByAnotherThread() throws Exception {
        Thread thread = new Thread(() -> { Box taken = slot; synchronized (Locks.class) { if (taken != null) taken.n++; } });
        thread.start();
        Box box = new Box();
        slot = box;
        slot = null;
        //@ assert \thread_local(box);   // fails: assertion
    }

    static void testLockProtected() throws Exception {
        Box box = new Box();
        box.n = 1;
        Object lock = new Object();
        Runnable step = () -> { synchronized (lock) { box.n++; /*@ assert \lock_protected(box); @*/ } };
        Thread thread = new Thread(step);
        thread.start();
        step.run();
        thread.join();
        //@ assert \lock_protected(box);   // fails: assertion
    }

    static void testDifferentLocks() throws Exception {
        Box box = new Box();
        Object a = new Object(), b = new Object();
        Thread thread = new Thread(() -> { synchronized (a) { box.n++; } });
        thread.start();
        thread.join();
        synchronized (b) {
            box.n++;
            //@ assert \lock_protected(box);   // fails: assertion
        }
    }
}
