import java.util.*;

class Corners {
    static int total;
    int x, y;

    static void testPatternInLoopCondition() {
        Object o = 1;
        //@ maintaining o != null;
        while (!(o instanceof String s)) o = "a";
        assert s.length() == 1;
    }

    static void testPatternVariable() {
        Object o = "a";
        if (o instanceof String s) {
            //@ assert s.length() == 1 && \old(s.length()) == 1;
        }
    }

    static void testCountOfEnclosingLoop() {
        for (int i = 0; i < 2; i++) {
            //@ assert \count == i;
            for (int j = 0; j < 3; j++) total++;
        }
    }

    static void testCountInLambda() {
        //@ maintaining \count == i;
        for (int i = 0; i < 2; i++) {
            Runnable r = () -> total++;
            r.run();
        }
    }

    static void testGhostInLambda() {
        //@ ghost int g = 4;
        Runnable r = () -> {
            //@ assert g == 3;   // fails: assertion
        };
        r.run();
    }

    static void testInnerLoopUnderFrame() {
        int i = 0, kept = 0;
        //@ loop_writes i;
        while (i < 2) {
            for (int j = 0; j < 1; j++) {}
            for (int j : new int[1]) i++;
            switch (i) { case 2 -> kept = 1; default -> {} }   // fails: assignable
        }
    }

    static void testFrameOfHeadAndCondition() {
        int kept = 0;
        //@ loop_writes \nothing;
        while (kept++ < 1) {}   // fails: assignable
    }

    static void testForUpdateWritesField() {
        //@ loop_writes \nothing;
        for (int i = 0; i < 1; i++, total++) {}   // fails: assignable
    }

    static void testPrefixUnderFrame() {
        int kept = 0;
        //@ loop_writes \nothing;
        for (int i = 0; i < 1; ++i) ++kept;   // fails: assignable
    }

    static void testIteratorUnderFrame() {
        List<Integer> list = new ArrayList<>(List.of(1, 2));
        //@ loop_writes total;
        for (int each : list) total += each;
        //@ loop_writes total, it.*;
        for (Iterator<Integer> it = list.iterator(); it.hasNext(); ) total += it.next();
    }

    static void testFrameIsFixedAtTheStart() {
        int[] a = new int[3];
        //@ loop_writes i, a[i];
        for (int i = 0; i < 3; i++) a[i] = 1;   // fails: assignable
    }

    static void testDoKeepsDefiniteAssignment() {
        int seen;
        //@ maintaining seen == 1;
        do { seen = 1; } while (total > 0);
        int next;
        //@ maintaining total < 3;
        while ((next = total++) < 1) {}
        assert next == 1;
    }

    static void testDoBeforeElse() {
        if (total == 0)
            //@ maintaining total == 1;
            do total++; while (false);
        else total = 9;
        assert total == 1;
    }

    static int bodyNeverEnds(int[] a) {
        //@ maintaining true;
        for (int each : a) return each;
        //@ maintaining true;
        while (total == 0) { return 7; }
        return 0;
    }

    static void testBodyNeverEnds() { assert bodyNeverEnds(new int[0]) == 7; }

    static void testContinueThroughFinally() {
        //@ maintaining total == \count;
        for (int each : new int[2]) { try { continue; } finally { total++; } }
    }

    static void testForEachOfNull() {
        int[] none = null;
        //@ maintaining true;
        for (int each : none) {}   // fails: exception
    }

    static void testThrowOutOfFrame() {
        try {
            //@ loop_writes \nothing;
            while (true) throw new IllegalStateException();
        } catch (IllegalStateException e) { total++; }
    }

    static void testRegionInLoop() {
        for (int i = 0; i < 3; i++) {
            //@ refining ensures total == \old(total) + i;
            { total += i; if (i == 1) continue; }
        }
    }

    static void testRegionInSwitchExpression() {
        int result = total + switch (total) {
            default -> {
                //@ refining ensures total == 1;
                { total++; yield 5; }
            }
        };
        assert result == 5;
    }

    static void testNestedRegions() {
        total = 1;
        //@ refining ensures total == \old(total) + 2;
        {
            total++;
            //@ refining ensures total == \old(total) + 1 && \old(total, Pre) == 0;
            total++;
            //@ assert \old(total) == 0;
        }
    }

    static void testLabelBeforeDeclarationInSwitch() {
        switch (total) {
            case 0:
                //@ here:
                int kept = 1;
                //@ assert \old(total, here) == 0;
            default:
                kept = 2;
        }
    }

    static class Base { Base(int n) {} }

    static class Derived extends Base {
        //@ ghost int g = 3;
        Derived(int n) {
            super(n);
            //@ assert n > 0;   // fails: assertion
        }
        Derived() {
            this(1);
            //@ assert g == 3;
        }
    }

    static void testConstructorBodies() { new Derived(); new Derived(0); }

    static void testNonNullLocal() {
        /*@ non_null @*/ String s = "";   // fails: non-null
        s += null;
        //@ non_null
        Runnable r = () -> {};
        r = Corners::new;
        s = total > 0 ? "a" : null;
    }

    static void testGhostLocalKinds() {
        //@ ghost double d = 0.5; ghost char c = 'a'; ghost byte b = 1; ghost long later;
        //@ set d *= 3; set c++; set b += 2; set later = 1L << 40;
        //@ assert d == 1.5 && c == 'b' && b == 3 && later > 0;
        //@ ghost int n = Integer.MAX_VALUE;
        //@ set n++;   // fails: undefined
    }

    static void testCatchDoesNotSeeClauses() {
        int[] none = null;
        try {
            //@ assert none.length > 0;   // fails: undefined
        } catch (NullPointerException e) {}
    }

    static void testLocalsOutliveTheirRegion() {
        //@ refining ensures true;
        //@ begin
        final int total = 4;
        //@ inner:
        List<String> names = List.of("a");
        int blank;
        //@ ghost int noted = 2;
        //@ assert \old(total, inner) == 4;
        //@ end
        blank = 1;
        Runnable r = () -> { assert total + names.size() + blank == 6; };
        r.run();
        //@ assert total == 4 && noted == 2;
    }

    //@ assignable x;
    void ghostOutsideFrame() {
        //@ set noted = 1;   // fails: assignable
    }
    //@ ghost int noted;

    static void testGhostOutsideFrame() { new Corners().ghostOutsideFrame(); }

    /*@ code_safe_math @*/ static int divide(int a, int b) {
        return a / b; }   // fails: exception

    static void testSafeDivision() { divide(1, 0); }

    static void testOldInInnerBlockAfterLabel() {
        int n = 1;
        outer: for (int i = 0; i < 2; i++) {
            n++;
            //@ assert \old(n, outer) == 1;
        }
    }

    static void testVariantPastInvariantBreak() {
        long n = Long.MIN_VALUE;
        //@ decreases -n;
        while (n < Long.MIN_VALUE + 2) n++;
    }

    //@ ensures \not_assigned(x);   // fails: postcondition
    void restore() { x++; x--; }

    //@ ensures \not_modified(x, a[*]) && \only_assigned(x, y);
    void keep(int[] a) { x++; x--; y++; }

    static void testWatches() { var c = new Corners(); c.keep(new int[2]); c.restore(); }

    /*@ pure @*/ int counted() {
        int sum = 0;
        //@ ghost int steps = 0;
        //@ maintaining steps == i;
        //@ decreases 2 - i;
        //@ loop_writes sum, steps;
        for (int i = 0; i < 2; i++) { sum++; /*@ set steps++; @*/ }
        //@ refining ensures sum == \old(sum) + 1;
        sum++;
        return sum;
    }

    static void testClauseCallsWovenMethod() {
        var c = new Corners();
        c.counted();
        //@ assert c.counted() == 3;
    }

    static class Account {
        int balance;
        //@ constraint balance >= \old(balance);   // fails: constraint
        //@ initially balance == 0;   // fails: initially
    }

    static class Overdrawn extends Account {
        Overdrawn(int start) { balance = start; }
        void take() { balance--; }
    }

    static void testInheritedConstraint() { new Overdrawn(0).take(); }
    static void testInheritedInitially() { new Overdrawn(1); }

    static void testRecursionKeepsItsOwnLabels() { depth(2); }

    static void depth(int n) {
        //@ start:
        total++;
        if (n > 0) depth(n - 1);
        //@ assert total == \old(total, start) + n + 1;
    }

    static void testTryWithResources() throws Exception {
        try (AutoCloseable c = () -> total++) {
            //@ assert c != null && total == 0;
        } finally {
            //@ refining ensures total == \old(total) + 1;
            total++;
        }
        //@ assert total == 2;
    }
}
