public class Loops {
    static class Node {
        /*@ nullable @*/ Node next;
    }

    //@ requires n >= 0;
    //@ ensures \result == n;
    static int counted(int n) { // inconclusive: see --unroll
        int i = 0;
        while (i < n) i++;
        return i;
    }

    //@ requires 0 <= n && n <= 10;
    //@ ensures \result == n;
    static int brief(int n) { // verified
        int i = 0;
        while (i < n) i++;
        return i;
    }

    //@ ensures \result == x + 500;
    static long fixed(int x) { // verified
        long sum = x;
        for (int i = 0; i < 500; i++) sum++;
        return sum;
    }

    //@ requires n >= 0;
    //@ ensures \result == 2 * n;
    static long doubled(int n) { // verified
        long sum = 0;
        //@ maintaining 0 <= i && i <= n && sum == 2 * i;
        //@ decreases n - i;
        for (int i = 0; i < n; i++) sum += 2;
        return sum;
    }

    //@ requires n >= 0;
    //@ ensures \result == 2 * n;
    static long weaklyDoubled(int n) { // inconclusive: does not stand in for the loop
        long sum = 0;
        //@ maintaining 0 <= i && i <= n;
        for (int i = 0; i < n; i++) sum += 2;
        return sum;
    }

    //@ requires n >= 0;
    static void wrongInvariant(int n) { // loop-invariant
        //@ maintaining i < 3;
        for (int i = 0; i < n; i++) {}
    }

    //@ requires n >= 0;
    static void wrongVariant(int n) { // loop-variant
        //@ maintaining i >= 0;
        //@ decreases i;
        for (int i = 0; i < n; i++) {}
    }

    //@ requires n >= 0;
    //@ ensures cell[0] == \old(cell[0]);
    //@ requires cell.length == 1;
    static void lateWrite(int n, int[] cell) { // inconclusive: does not stand in for the loop
        //@ maintaining i >= 0;
        for (int i = 0; i < n; i++) if (i == 1000) cell[0]++;
    }

    //@ ensures (\forall int i; 0 <= i && i < a.length; a[i] <= \result);
    static int most(int[] a) { // verified
        int most = Integer.MIN_VALUE;
        //@ maintaining 0 <= i && i <= a.length && (\forall int j; 0 <= j && j < i; a[j] <= most);
        for (int i = 0; i < a.length; i++) if (a[i] > most) most = a[i];
        return most;
    }

    //@ requires (\forall int i; 0 < i && i < a.length; a[i - 1] <= a[i]);
    //@ ensures \result == (\exists int i; 0 <= i && i < a.length; a[i] == key);
    static boolean search(int[] a, int key) { // verified
        int low = 0, high = a.length - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            if (a[middle] == key) return true;
            if (a[middle] < key) low = middle + 1;
            else high = middle - 1;
        }
        return false;
    }

    //@ ensures \result > 0;
    static int length(Node n) { // inconclusive: a loop runs more than
        int length = 0;
        for (; n != null; n = n.next) length++;
        return length;
    }

    //@ diverges false;
    static void walk(Node n) { while (n != null) n = n.next; } // postcondition: Node#2: next = Node#1

    static int depth(/*@ nullable @*/ Node n) { return n == null ? 0 : 1 + depth(n.next); } // exception

    //@ requires 0 <= n && n <= 6;
    //@ ensures \result.length < 6;
    static int[] grown(int n) { // postcondition: n = 6
        int[] a = {};
        //@ maintaining a != null && a.length == i && 0 <= i && i <= n;
        for (int i = 0; i < n; i++) a = new int[i + 1];
        return a;
    }

    //@ requires 0 <= n && n <= 6;
    //@ ensures \result.length() < 6;
    static String repeated(int n) { // postcondition: n = 6
        String s = "";
        //@ maintaining s != null && s.length() == i && 0 <= i && i <= n;
        for (int i = 0; i < n; i++) s += "x";
        return s;
    }

    static class Natural {
        int value;
        //@ invariant value >= 0;
    }

    //@ requires 0 <= n && n <= 2;
    //@ ensures \result >= 0;
    static int spoilt(int n) { // postcondition
        Natural last = null;
        //@ maintaining i >= 0;
        for (int i = 0; i < n; i++) (last = new Natural()).value = -1;
        return last == null ? 0 : last.value;
    }

    //@ diverges false;
    static void stuck(int n) { // postcondition
        //@ maintaining true;
        while (n > 0) {}
    }

    //@ requires n >= 0;
    //@ diverges false;
    static void ends(int n) { // verified
        //@ maintaining n >= 0;
        //@ decreases n;
        while (n > 0) n--;
    }

    //@ requires n >= 0;
    //@ ensures \result == n;
    static int down(int n) { return n == 0 ? 0 : 1 + down(n - 1); } // inconclusive: recursion

    //@ ensures \result == 0;
    static int locked(int n) { // postcondition: n = 1
        var lock = new java.util.concurrent.locks.ReentrantLock();
        //@ maintaining i >= 0;
        for (int i = 0; i < n; i++) lock.lock();
        return lock.getHoldCount();
    }

    //@ ensures \result >= 0;
    static int balanced(int n) { // verified
        var lock = new java.util.concurrent.locks.ReentrantLock();
        int i = 0;
        //@ maintaining i >= 0;
        while (i < n) {
            lock.lock();
            System.out.println("round");
            i++;
            lock.unlock();
        }
        return i;
    }

    //@ ensures \result == 0;
    static int released(int n) { // postcondition: n = 1
        var permits = new java.util.concurrent.Semaphore(0);
        //@ maintaining i >= 0;
        for (int i = 0; i < n; i++) permits.release();
        return permits.availablePermits();
    }

    //@ ensures \result == null;
    static /*@ nullable @*/ Object bound(int n) { // postcondition: n = 1
        var local = new ThreadLocal<Object>();
        //@ maintaining i >= 0;
        for (int i = 0; i < n; i++) local.set("x");
        return local.get();
    }

    //@ ensures \result;
    static boolean unset(int n) { // postcondition: n = 1
        //@ maintaining i >= 0;
        for (int i = 0; i < n; i++) System.setProperty("key", "value");
        return System.getProperty("key") == null;
    }
}
