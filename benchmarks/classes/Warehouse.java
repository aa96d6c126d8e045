/** Stock in two bays, each under its own monitor. Whoever needs both takes the front one first. */
public class Warehouse {
    private static final class Bay {
        int units;
    }

    private static final int BAY_SIZE = 3;

    private final /*@ spec_public @*/ Bay front = new Bay();
    private final /*@ spec_public @*/ Bay back = new Bay();

    //@ public invariant 0 <= front.units && front.units <= BAY_SIZE;
    //@ public invariant 0 <= back.units && back.units <= BAY_SIZE;

    /** Puts a delivery in the back bay, if all of it fits. */
    //@ requires units > 0;
    //@ assignable back.units;
    //@ ensures \result <==> \old(back.units) + units <= BAY_SIZE;
    //@ ensures back.units == \old(back.units) + (\result ? units : 0);
    public boolean receive(int units) {
        synchronized (back) {
            if (units > BAY_SIZE - back.units) {
                return false;
            }
            back.units += units;
            return true;
        }
    }

    /** Takes one unit from the front bay. */
    //@ assignable front.units;
    //@ ensures \result <==> \old(front.units) > 0;
    //@ ensures front.units == \old(front.units) - (\result ? 1 : 0);
    public boolean pick() {
        synchronized (front) {
            if (front.units == 0) {
                return false;
            }
            front.units--;
            return true;
        }
    }

    /** Moves to the front as much as fits there, and says how much that was. */
    //@ assignable front.units, back.units;
    //@ ensures front.units + back.units == \old(front.units + back.units);
    //@ ensures front.units == BAY_SIZE || back.units == 0;
    //@ ensures \result == front.units - \old(front.units);
    public /*@ atomic @*/ int restock() {
        synchronized (front) {
            synchronized (back) {
                int moved = Math.min(back.units, BAY_SIZE - front.units);
                back.units -= moved;
                front.units += moved;
                return moved;
            }
        }
    }

    /** Empties both bays, and says what they held. */
    //@ ensures front.units == 0 && back.units == 0;
    //@ ensures \result == \old(front.units + back.units);
    public /*@ atomic @*/ int writeOff() {
        synchronized (front) {
            synchronized (back) {
                int lost = front.units + back.units;
                front.units = 0;
                back.units = 0;
                return lost;
            }
        }
    }

    //@ ensures \result == front.units;
    public /*@ pure @*/ int ready() {
        synchronized (front) {
            return front.units;
        }
    }

    //@ ensures \result == front.units + back.units;
    public /*@ atomic pure @*/ int total() {
        synchronized (front) {
            synchronized (back) {
                return front.units + back.units;
            }
        }
    }
}
