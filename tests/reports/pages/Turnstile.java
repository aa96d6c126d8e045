/** It tests and counts under two holds of its lock, so a third guest can slip in. */
public class Turnstile {
    private int inside;

    //@ invariant inside <= 2;

    private synchronized boolean hasRoom() {
        return inside == 0;
    }

    public boolean enter() {
        if (!hasRoom()) return false;
        synchronized (this) {
            inside++;
        }
        return true;
    }
}
