import java.util.*;
import java.util.concurrent.locks.*;

/*@ nullable_by_default @*/
class Mixtures {
    static int total;
    int x, y;
    Mixtures next;
    int[] a = {1, 2};
    List<Integer> list = new ArrayList<>();
    final Object lock = new Object();

    static void both(Runnable first, Runnable second) throws InterruptedException {
        Thread thread = new Thread(first);
        thread.start();
        second.run();
        thread.join();
    }

    //@ accessible a;
    int element() { return a[0]; }   // fails: assignable
    static void testAccessibleElement() { new Mixtures().element(); }

    //@ accessible \nothing;
    int viaCallee() { return get(); }
    int get() { return x; }   // fails: assignable
    static void testAccessibleCallee() { new Mixtures().viaCallee(); }

    //@ accessible list;
    int size() { return list.size(); }
    static void testAccessibleInsides() { new Mixtures().size(); }

    //@ accessible \nothing;
    static int global() { return total; }   // fails: assignable
    static void testAccessibleStatic() { global(); }

    //@ diverges false;   // fails: postcondition
    synchronized void sleeps() { try { while (x == 0) wait(); } catch (InterruptedException e) {} }
    static void testDaemonNeverWakes() { Thread t = new Thread(new Mixtures()::sleeps); t.setDaemon(true); t.start(); }

    //@ model int sum;
    //@ represents sum = x + (next == null ? 0 : next.sum);
    //@ ensures sum == \old(sum) + 1 && (\forall int i; 0 <= i < 1; \old(sum + i) == sum - 1);
    void bump() { next.x++; }
    static void testRecursiveModel() { Mixtures m = new Mixtures(); m.next = new Mixtures(); m.bump(); }

    //@ ghost int g;
    //@ ensures (\forall int i; 0 <= i < 1; \old(g + i) == g);   // fails: postcondition
    void ghostUnderSnapshot() { /*@ set g++; @*/ }
    static void testGhostUnderSnapshot() { new Mixtures().ghostUnderSnapshot(); }

    //@ ghost Object marker = null;
    //@ invariant marker == null;   // fails: invariant
    void mark() { /*@ set marker = new Object(); @*/ }
    static void testGhostInInvariant() { new Mixtures().mark(); }

    static class Named { //@ ghost non_null String name;   // fails: non-null
    }
    static void testGhostNonNull() { new Named(); }

    static class Copyable implements Cloneable { /*@ ghost int g = 1; @*/
        Copyable copy() throws Exception { return (Copyable) clone(); } }
    static void testClone() throws Exception { Copyable c = new Copyable().copy(); /*@ assert c.g == 1; @*/ }

    static void testReflectionSeesNoGhost() { assert Copyable.class.getDeclaredFields().length == 0; }

    static void testGhostOnlyStateIsKept() {
        //@ ghost int n = 0;
        if (jmlcheck.Verify.chooseBoolean()) { /*@ set n = 1; @*/ }
        jmlcheck.Verify.chooseBoolean();
        if (jmlcheck.Verify.chooseBoolean()) {
            //@ assert n == 0;   // fails: assertion
        } else {
            //@ assert n == 1;   // fails: assertion
        }
    }

    static void testLabelStateIsKept() {
        total = jmlcheck.Verify.chooseInt(0, 1);
        //@ here:
        total = 5;
        if (jmlcheck.Verify.chooseBoolean()) {
            //@ assert \old(total, here) == 0;   // fails: assertion
        } else {
            //@ assert (\forall int i; i == 0; \old(total + i, here) == 1);   // fails: assertion
        }
    }

    //@ ensures x == \old(x) + 1;
    void redoneAroundLabel() {
        //@ before:
        synchronized (lock) { x++;
            //@ assert x == \old(x) + 1;
            //@ assert x == \old(x, before) + 1;   // fails: assertion
        }
    }
    static void testLabelIsNotRedone() throws Exception { Mixtures m = new Mixtures(); both(m::redoneAroundLabel, m::redoneAroundLabel); }

    //@ ensures y == \old(y) + 1;
    void lockInLoop() {
        //@ loop_writes y;
        for (int i = 0; i < 1; i++) {
            //@ refining ensures y == \old(y) + 1;
            synchronized (lock) { y++; }
        }
    }
    static void testRedoThroughRegions() throws Exception { Mixtures m = new Mixtures(); both(m::lockInLoop, m::lockInLoop); }

    void localBeforeLock() {
        int n = 0;
        //@ refining ensures n == \old(n) + 2;
        { n++; synchronized (lock) { n++; } }
    }
    static void testRedoKeepsLocals() throws Exception { Mixtures m = new Mixtures(); both(m::localBeforeLock, m::localBeforeLock); }

    static class Counter {
        /*@ monitored @*/ volatile int n;
        /*@ pure @*/ int peek() { return n; }
        Runnable later() { synchronized (this) { return () -> n++; } }   // fails: lock-discipline
        synchronized void waits() throws Exception { wait(1); n++; }
    }
    static class Sub extends Counter { void set() { n = 1; } }   // fails: lock-discipline
    static void testLambdaLeavesTheLock() { new Counter().later().run(); }
    static void testSubclass() { new Sub().set(); }
    static void testClauseNeedsNoLock() throws Exception { Counter c = new Counter(); c.waits(); /*@ assert c.peek() == 1; @*/ }

    static class Fixed { /*@ monitored @*/ final int k = total; }
    static void testFinalMonitored() { int seen = new Fixed().k; }   // fails: lock-discipline

    static class Split { final ReentrantReadWriteLock rw = new ReentrantReadWriteLock();
        final Lock r = rw.readLock(), w = rw.writeLock(); int n;
        //@ monitors_for n <- w;
    }
    static void testWriteLockNamed() { Split s = new Split(); s.w.lock(); s.n++; s.r.lock(); s.w.unlock();
        int seen = s.n; }   // fails: lock-discipline

    //@ requires n > 0; assignable x; also requires n > 1; assignable y;
    void twoFrames(int n) { x++; }   // fails: assignable
    static void testEachFrameApplies() { new Mixtures().twoFrames(1); new Mixtures().twoFrames(2); }

    //@ old int n = x; requires n == 0; {| old int k = n + 1; ensures x == k; |}
    //@ signals (Exception e) x == n;   // fails: signals
    void oldInSignals(boolean t) { x++; if (t) throw new IllegalStateException(); }
    static void testOldInSignals() { new Mixtures().oldInSignals(false); new Mixtures().oldInSignals(true); }

    static void testEmptyAndWideQuantifiers() {
        long[] big = {Long.MAX_VALUE, Long.MAX_VALUE};
        int[] ints = {Integer.MAX_VALUE, Integer.MAX_VALUE};
        //@ assert (\sum int i; 0 <= i < 2; big[i]) / 2 == Long.MAX_VALUE && (\sum int i; 0 <= i < 2; ints[i]) > ints[0];
        //@ assert (\max int i; 0 <= i < 2; ints[i] + i) == ints[0] + 1 && (\product int i; 0 <= i < 0; i) == 1;
        //@ assert (\sum int i; 0 <= i < 2; 0.5) == 1.0 && (\num_of \bigint i; 0 <= i < 3; true) == 3;
    }

    static void testQuantifierOverLocals() {
        Fixed f = new Fixed();
        //@ assert (\forall Fixed each; each != f);   // fails: assertion
    }

    static void testAnonymousClassInLoop() {
        int i = 0;
        //@ loop_writes i;
        while (i < 1) { i++; new Object() { int i; void f() { i++; /*@ assert i == 1; @*/ } }.f(); }
    }

    static void testLabelledBlock() {
        int n = 0;
        out: { n++; /*@ assert \old(n, out) == 0; @*/ if (n == 1) break out; n = 9; }
        //@ refining ensures n == 2;
        again: for (;;) { n++; break again; }
    }

    int field = 1 + switch (total) { default -> { /*@ assert total == 0; @*/ yield 1; } };
    static final Runnable TASK = () -> { /*@ assert total == 1; @*/ };   // fails: assertion
    static void testFieldLambda() { TASK.run(); }
}
