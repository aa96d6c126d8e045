import java.time.Instant;

/** `behaviors`, `\same`, `\inv`, the labels of loops, text blocks and the clock. */
class Clauses {
    //@ requires n <= 0; also requires n >= 0;
    //@ behaviors disjoint;   // fails: assertion
    static void overlaps(int n) {}

    //@ requires n < 0; also requires n > 0;
    //@ behaviors disjoint;
    //@ behaviors complete;   // fails: assertion
    static void leavesAGap(int n) {}

    static void testRelationsHold() { overlaps(1); leavesAGap(1); leavesAGap(-1); new Below().f(1); }
    static void testOverlap() { overlaps(0); }
    static void testGap() { leavesAGap(0); }

    static class Above {
        //@ requires n == 0;
        void f(int n) {}

        //@ requires n > 0;   // fails: precondition
        int g(int n) { return n; }
    }

    static class Below extends Above {
        //@ also requires n != 0;
        //@ behaviors complete;
        //@ behaviors local_disjoint;
        //@ behaviors local_complete;   // fails: assertion
        void f(int n) {}

        //@ also requires \same; ensures \result > 1;   // fails: postcondition
        int g(int n) { return n; }
    }

    static class Lowest extends Below {
        //@ also requires n == -1;
        int g(int n) { return n; }
    }

    static void testLocalGap() { new Below().f(0); }
    static void testSameHolds() { new Below().g(2); new Lowest().g(-1); }
    static void testSameApplies() { new Below().g(1); }
    static void testSameAllowsNothingNew() { new Below().g(0); }

    static class Positive {
        int n = 1;
        //@ invariant n > 0;

        //@ ensures \inv && this.\inv;   // fails: postcondition
        /*@ helper @*/ void put(int value) { n = value; }
    }

    //@ requires p.\inv;
    static void use(Positive p) { p.put(2); }

    static void testInvHolds() { use(new Positive()); }
    static void testInvFails() { new Positive().put(0); }

    static void testVariantCoversTheTest() {
        int n = 3, i = -1, k = 2;
        //@ decreases n;
        while (n-- > 0) {}
        //@ decreases 2 - i;
        for (; ++i < 3; ) {}
        //@ decreases k;   // fails: loop-variant
        while (k-- > 0) k += i-- > 0 ? 1 : 0;
    }

    static void testProofScriptsAreLeftOut() {
        /*@ assert true \by { assert false \by auto; rule "x}" on: 1; }
          @ assert true \by auto;
          @ assert false \by { auto; };   // fails: assertion
          @*/
    }

    static void testLabels() {
        Object early = new Object(), made = null;
        //@ maintaining \old(i, \LoopInit) == 10 && (made == null || \fresh(made, \LoopInit));
        for (int i = 10; i < 13; i++) {
            made = new Object();
            i++;
            //@ assert \old(i, LoopBodyBegin) == i - 1 && \old(i, \LoopBody) == i - 1 && \old(i, \Here) == i;
            //@ assert \fresh(made, LoopBody) && \fresh(early, \Pre) && !\fresh(early, LoopInit);
            //@ assert \old(i, \LoopBody) == 10;   // fails: assertion
        }
    }

    /*@ ensures \result.equals("""
      @     a "b"; // c
      @
      @       d \
      @     e\s
      @     """);
      @*/
    //@ ensures \result.startsWith("""
    //@     a "b"; // c
    //@
    //@       d""");
    //@ ensures !\result.contains(   // fails: postcondition
    //@     """
    //@     d e""");
    static String text() { return "a \"b\"; // c\n\n  d e \n"; }

    static void testTextBlocks() { text(); }

    //@ ensures \old(System.nanoTime()) <= \result && \result <= System.nanoTime();
    //@ ensures Instant.now().toEpochMilli() == System.currentTimeMillis();
    //@ ensures System.currentTimeMillis() - \old(System.currentTimeMillis()) >= 5;   // fails: postcondition
    static long nap(int millis) throws Exception { Thread.sleep(millis); return System.nanoTime(); }

    //@ ensures System.currentTimeMillis() >= \old(System.currentTimeMillis()) + 5;
    static void sleep() throws Exception { Thread.sleep(5); }

    static void testClockHolds() throws Exception { sleep(); }
    static void testClockFails() throws Exception { nap(1); }
}
