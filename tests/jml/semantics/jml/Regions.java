import java.util.concurrent.locks.*;

class Regions {
    int count, other;
    boolean ready;
    final Object lock = new Object();
    final ReentrantLock explicit = new ReentrantLock();

    static void both(Runnable first, Runnable second) throws InterruptedException {
        Thread thread = new Thread(first);
        thread.start();
        second.run();
        thread.join();
    }

    void locked() {
        //@ refining ensures count == \old(count) + 1; assignable count;
        synchronized (lock) { count++; }
    }

    void explicitlyLocked() {
        //@ refining ensures other == \old(other) + 1;
        //@ begin
        explicit.lock();
        try { other++; } finally { explicit.unlock(); }
        //@ end
    }

    void split() {
        //@ refining ensures count == \old(count) + 2;   // fails: postcondition
        { synchronized (lock) { count++; } synchronized (lock) { count++; } }
    }

    static void testRedo() throws Exception { var r = new Regions(); both(r::locked, r::locked); }
    static void testRedoExplicit() throws Exception { var r = new Regions(); both(r::explicitlyLocked, r::explicitlyLocked); }
    static void testSplit() throws Exception { var r = new Regions(); both(r::split, r::split); }

    int leaving(int n) {
        //@ refining ensures count == \old(count) + 1;   // fails: postcondition
        { if (n == 1) return 1; count++; if (n == 0) return 0; }
        return 2;
    }

    static void testReturn() { var r = new Regions(); assert r.leaving(0) == 0 && r.leaving(2) == 2; r.leaving(1); }

    static void testBreak() {
        int x = 0;
        while (true) {
            //@ refining ensures x == 1;   // fails: postcondition
            { if (x == 0) break; }
        }
    }

    static void testThrow() {
        int x = 0;
        try {
            //@ refining signals (IllegalStateException e) x == \old(x) + 1;
            { x++; if (x == 1) throw new IllegalStateException(); }
        } catch (IllegalStateException e) { x = 5; }
        assert x == 5;
        //@ refining normal_behavior   // fails: signals
        { if (x == 5) throw new IllegalStateException(); }
    }

    static void testFirstAssignment() {
        int x;
        //@ refining ensures x == 2;
        { x = 2; }
        final int y;
        //@ refining ensures y == x;   // fails: postcondition
        y = 3;
    }

    static void testDeclarationsOutlive() {
        int x = 0;
        //@ refining ensures x == 1;
        //@ begin
        int y = 1;
        x = y;
        //@ end
        //@ refining requires x == 0;   // fails: precondition
        x++;
    }

    static void testFrame() {
        var r = new Regions();
        int local = 0;
        //@ refining assignable r.count;
        { local++; r.count++; new Regions().other++;
          r.other++; }   // fails: assignable
    }

    //@ assignable count;
    void wider() {
        //@ refining assignable \everything;
        { other++; }   // fails: assignable
    }

    static void testMethodFrameStillHolds() { new Regions().wider(); }

    //@ when ready;
    synchronized void await() { try { while (!ready) wait(); } catch (InterruptedException e) {} }

    //@ when ready;   // fails: postcondition
    synchronized void awaitOnce() { try { if (!ready) wait(); } catch (InterruptedException e) {} }

    synchronized void open() { ready = true; notifyAll(); }

    static void testWhen() throws Exception { var r = new Regions(); both(r::await, r::open); }
    static void testWhenSpurious() throws Exception { var r = new Regions(); both(r::awaitOnce, r::open); }

    //@ diverges n == 0;
    static void spin(int n) { while (n == 0) {} }

    //@ diverges n == 0;   // fails: postcondition
    static void spinMore(int n) { while (n <= 1) {} }

    //@ diverges false;   // fails: postcondition
    static void quit() { System.exit(0); }

    static void testMayDiverge() { spin(1); spin(0); }
    static void testMayNotDiverge() { spinMore(1); }
    static void testExit() { quit(); }

    volatile int flag;
    //@ ghost int steps;

    static void testAssertIsAnAction() throws Exception {
        var r = new Regions();
        both(() -> { r.flag = 1; r.flag = 0; }, () -> {
            //@ assert r.flag == 0;   // fails: assertion
        });
    }

    static void testAssumeIsAnAction() throws Exception {
        var r = new Regions();
        both(() -> { r.flag = 1; r.flag = 0; }, () -> {
            //@ assume r.flag == 1;
            assert false;   // fails: assertion
        });
    }

    static void testSetIsOneAction() throws Exception {
        var r = new Regions();
        Runnable step = () -> { /*@ set r.steps++; @*/ };
        both(step, step);
        //@ assert r.steps == 2;
    }

    static void testSetsInterleave() throws Exception {
        var r = new Regions();
        both(() -> { /*@ set r.steps++; set r.steps--; @*/ }, () -> {
            //@ assert r.steps == 0;   // fails: assertion
        });
    }

    // A `set` that reads nothing shared goes with the action before it.
    static void testBlindSetsInEitherOrder() throws Exception {
        var r = new Regions();
        both(() -> { synchronized (r) { /*@ set r.steps = 1; @*/ } },
             () -> { synchronized (r.lock) { /*@ set r.steps = 2; @*/ } });
        if (jmlcheck.Verify.chooseBoolean()) {
            //@ assert r.steps == 1;   // fails: assertion
        } else {
            //@ assert r.steps == 2;   // fails: assertion
        }
    }

    static void testLoopInvariantIsAnAction() throws Exception {
        var r = new Regions();
        both(() -> { r.flag = 1; r.flag = 0; }, () -> {
            //@ maintaining r.flag == 0;   // fails: loop-invariant
            for (int i = 0; i < 1; i++) {}
        });
    }
}
