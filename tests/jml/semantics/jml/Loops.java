import java.util.*;

class Loops {
    static int total, other;

    static void testLabelsAndJumps() {
        int sum = 0;
        //@ maintaining i == \count && 0 <= i <= 4;
        //@ decreases 4 - i;
        outer: for (int i = 0; i < 4; i++)
            //@ maintaining j == \count;
            //@ decreases 9 - j;
            for (int j = 0; ; j++) {
                if (j == 1) continue;
                if (j > i) continue outer;
                if (i == 3) break outer;
                sum += 10 * i + j;
            }
        assert sum == 52;
    }

    static void testLastTest() {
        //@ maintaining i < 3;   // fails: loop-invariant
        for (int i = 0; i < 3; i++);
    }

    static void testNoIteration() {
        //@ maintaining false;   // fails: loop-invariant
        for (int each : new int[0]) {}
    }

    static void testBreakNeedsNoInvariant() {
        int i = 0, found;
        //@ maintaining i == 0;
        //@ decreases 0;
        while (true) { i++; found = 7; break; }
        assert found == 7;
    }

    static void testContinueKeepsVariant() {
        int i = 0;
        boolean once = true;
        //@ decreases 3 - i;   // fails: loop-variant
        while (i < 3) { if (once) { once = false; continue; } i++; }
    }

    static void testNegativeVariant() {
        //@ decreases 1 - i;   // fails: loop-variant
        for (int i = 0; i < 3; i++) {}
    }

    static void testWideVariant() {
        //@ decreases (\bigint) Long.MAX_VALUE * 4 - i;
        for (int i = 0; i < 3; i++) {}
    }

    static void testDo() {
        int i = 0, seen;
        //@ maintaining i == \count;
        //@ decreases 3 - i;
        again: do { seen = i++; if (i == 1) continue again; } while (i < 3);
        assert seen == 2;
        //@ maintaining i < 6;
        do if (++i == 6) break; else continue; while (true);
        //@ maintaining i < 8;   // fails: loop-invariant
        do i++; while (i < 8);
    }

    static int forever(int i) {
        //@ maintaining i < 3;
        do { if (++i == 3) return i; } while (true);
    }

    static int constant(int i) {
        final boolean on = true;
        //@ maintaining i < 3;
        while (on) { if (++i == 3) return i; }
    }

    static void testEndlessForms() { assert forever(0) == 3 && constant(0) == 3; }

    static void testForEach() {
        int sum = 0;
        int[] a = {1, 2, 3};
        //@ maintaining sum == (\sum int k; 0 <= k < \count && k != 1; a[k]);
        //@ decreases a.length - \index;
        all: for (int each : a) {
            for (int k : a) if (k == 1) continue; else if (each == 2) continue all;
            switch (each) { case 9: continue; default: sum += each; }
        }
        assert sum == 4;
        //@ maintaining \count < 2;   // fails: loop-invariant
        for (var each : List.of("a", "b")) if (each.length() == 1) continue;
    }

    static void testForEachOfPrimitiveKinds() {
        long sum = 0;
        //@ maintaining sum >= 0;
        for (final char c : "ab".toCharArray()) sum += c;
        //@ maintaining sum >= 0;
        for (Map.Entry<String, Integer> e : Map.of("a", 1).entrySet()) sum += e.getValue();
        assert sum == 196;
    }

    static void testHeads() {
        int i, j;
        //@ maintaining i + j == 4;
        for (i = 0, j = 4; i < j; i++, j--) {}
        //@ maintaining i >= 2;
        for (; i < 4 /* why */ ; /* none */ ) i++;
        if (i == 4)
            //@ maintaining j > 0;
            while (j > 1) j--;
        else j = 9;
        assert j == 1;
        Object o = "";
        //@ maintaining o != null;
        while (o instanceof String s) o = s.length();
    }

    static void testCommentAfterLabel() {
        int i = 0;
        //@ maintaining i < 4;
        scan: // the first pass
        while (i < 3) { i++; continue scan; }
        scan:
        //@ maintaining i < 5;   // fails: loop-invariant
        for (; i < 5; i++) continue scan;
    }

    static void testLinesAfterLongHead() {
        //@ maintaining true;
        rows:
        for
            (int i = 0; i < 1; i++)
            //@ maintaining true;
            for (int each : new int[1]) { continue
                ; }
        assert false;   // fails: assertion
    }

    static void testFinally() {
        int i = 0;
        try {
            try { if (total == 0) throw new IllegalStateException(); }
            finally {
                //@ maintaining i == \count;
                //@ decreases 2 - i;
                //@ loop_writes i;
                while (i < 2) i++;
            }
        } catch (IllegalStateException e) {
            //@ assert i == 3;   // fails: assertion
        }
    }

    static void testLambda() {
        int limit = 2;
        java.util.function.IntConsumer count = n -> {
            //@ ghost int steps = 0;
            //@ maintaining steps == i && i <= limit;   // fails: loop-invariant
            for (int i = 0; i < n; i++) { /*@ set steps++; @*/ }
        };
        count.accept(2);
        count.accept(3);
    }

    static class Built {
        static int n;
        int m;
        static {
            //@ maintaining n == \count;
            while (n < 2) n++;
        }
        {
            //@ maintaining m == \count;
            while (m < 2) m++;
        }
        Built() {}
        Built(int limit) {
            //@ maintaining m < limit;   // fails: loop-invariant
            for (; m < 4; m++) {}
        }
    }

    static void testConstructors() { new Built(); new Built(5); new Built(4); }

    static void testSwitchArms() {
        int i = 0;
        switch (total) {
            case 0:
                //@ maintaining i <= 2;
                while (i < 2) i++;
                //@ assert i == 2;
            case 1:
                i++;
                break;

            default:
        }
        int result = 1 + switch (i) {
            case 3 -> {
                //@ maintaining i <= 5;
                for (;; i++) if (i == 5) yield i;
            }
            default -> 0;
        };
        assert result == 6;
    }

    static void testFrames() {
        int[] a = new int[3];
        int local = 0;
        //@ loop_writes a[*], local, total;
        for (int i = 0; i < 3; i++) { int own = 0; own++; a[i] = local++; total++; }
        //@ assignable total;
        for (int i = 0; i < 3; i++) { local++; total++; }
        //@ loop_writes total;
        for (int i = 0; i < 3; i++)
            other++;   // fails: assignable
    }

    static void testLocalOutsideFrame() {
        int kept = 0, i = 0;
        //@ loop_writes i;
        while (i++ < 1)
            kept += 2;   // fails: assignable
    }

    static void testBoxedLocalOutsideFrame() {
        Integer kept = 0; byte small = 0; String text = "";
        //@ loop_writes \nothing;
        for (int i = 0; i < 1; i++) { if (i > 0) { small++; text += small = 2; }
            kept++; }   // fails: assignable
    }

    static void testLoopLabels() {
        total = 5;
        //@ maintaining total == \old(total, LoopInit) + \count;
        for (int i = 0; i < 2; i++) {
            total++;
            //@ assert total == \old(total, LoopBody) + 1;
        }
    }

    static void countDown(int n) {
        //@ maintaining n + \count == \old(n);
        while (n > 0) n--;
        //@ assert \old(n) == 0;   // fails: assertion
    }

    static void testOldParameter() { countDown(2); }

    static void testLabels() {
        int x = 1;
        int[] a = {1, 2};
        first: x++;
        a[0] = 5;
        //@ second:
        x++;
        a[1] = 6;
        //@ assert \old(x, first) == 1 && \old(x, second) == 2 && x == 3;
        //@ assert (\forall int i; 0 <= i < 2; \old(a[i], first) == i + 1);
        //@ assert \old(a[0], second) == 1;   // fails: assertion
    }

    static void testEffectivelyFinal() {
        int fixed = 1;
        //@ assert fixed == 1;
        Runnable r = () -> { assert fixed == 1; };
        r.run();
    }

    static void testBranchWithoutBraces() {
        int x = 0;
        if (total == 1)
            //@ assert x == 0;
            x = 1;
        total = 1;
        assert x == 0 || other == 1;
        if (other++ == 0) testBranchWithoutBraces();
    }

    static int afterJump(int n) {
        switch (n) {
            case 0: return 1;
            default: break;
        }
        //@ unreachable;   // fails: assertion
        return 0;
    }

    static void testUnreachable() { afterJump(0); afterJump(1); }
}
