import java.util.concurrent.Semaphore;

/** Lends out numbered slots. A semaphore counts the free ones, and a monitor says which they are. */
public class SlotPool {
    private final Semaphore available;
    private final /*@ spec_public @*/ boolean[] lent;
    private /*@ spec_public @*/ int outstanding;
    private /*@ spec_public @*/ int peak;

    //@ public invariant 0 <= outstanding && outstanding <= peak && peak <= lent.length;
    //@ public invariant outstanding == (\num_of int i; 0 <= i && i < lent.length; lent[i]);
    //@ public constraint peak >= \old(peak);

    //@ requires size > 0;
    //@ ensures lent.length == size && outstanding == 0;
    public SlotPool(int size) {
        available = new Semaphore(size);
        lent = new boolean[size];
    }

    /** Waits for a slot. */
    //@ ensures 0 <= \result && \result < lent.length && lent[\result];
    public int borrow() throws InterruptedException {
        available.acquire();
        return claim();
    }

    /** A slot, or -1 if none is free. */
    //@ ensures -1 <= \result && \result < lent.length;
    //@ ensures \result >= 0 ==> lent[\result];
    public int tryBorrow() {
        if (!available.tryAcquire()) {
            return -1;
        }
        return claim();
    }

    /** Takes a slot back, unless it was not lent. */
    //@ ensures \result ==> 0 <= slot && slot < lent.length && peak > 0;
    public boolean giveBack(int slot) {
        if (slot < 0 || slot >= lent.length || !free(slot)) {
            return false;
        }
        available.release();
        return true;
    }

    //@ requires outstanding < lent.length;
    //@ assignable lent[*], outstanding, peak;
    //@ ensures lent[\result] && outstanding == \old(outstanding) + 1;
    private synchronized int claim() {
        int slot = 0;
        while (lent[slot]) {
            slot++;
        }
        lent[slot] = true;
        outstanding++;
        peak = Math.max(peak, outstanding);
        return slot;
    }

    //@ requires 0 <= slot && slot < lent.length;
    //@ assignable lent[slot], outstanding;
    //@ ensures !lent[slot] && \result == \old(lent[slot]);
    private synchronized boolean free(int slot) {
        if (!lent[slot]) {
            return false;
        }
        lent[slot] = false;
        outstanding--;
        return true;
    }

    //@ ensures \result == outstanding;
    public synchronized /*@ pure @*/ int outstanding() {
        return outstanding;
    }

    /** The most slots that were ever out at once. */
    //@ ensures \result == peak;
    public synchronized /*@ pure @*/ int peak() {
        return peak;
    }

    //@ ensures \result == lent.length;
    public /*@ pure @*/ int size() {
        return lent.length;
    }
}
