import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** Flow control: at most `width` packets are sent and not yet acknowledged. */
public class SendWindow {
    private final Lock lock = new ReentrantLock();
    private final Condition hasRoom = lock.newCondition();
    private final Condition flushed = lock.newCondition();
    private final /*@ spec_public @*/ int width;
    private /*@ spec_public @*/ int sent;
    private /*@ spec_public @*/ int acknowledged;
    private /*@ spec_public @*/ boolean aborted;

    //@ public invariant 0 <= acknowledged && acknowledged <= sent && sent - acknowledged <= width;
    //@ public constraint sent >= \old(sent) && acknowledged >= \old(acknowledged);
    //@ public constraint \old(aborted) ==> aborted;

    //@ requires width > 0;
    //@ ensures this.width == width && sent == 0 && !aborted;
    public SendWindow(int width) {
        this.width = width;
    }

    /** Waits for room, and gives the next packet its number. */
    //@ ensures sent == \old(sent) + 1 && \result == sent;
    //@ signals (IllegalStateException e) aborted;
    public int send() throws InterruptedException {
        lock.lock();
        try {
            while (!aborted && sent - acknowledged == width) {
                hasRoom.await();
            }
            if (aborted) {
                throw new IllegalStateException("aborted");
            }
            return ++sent;
        } finally {
            lock.unlock();
        }
    }

    /** Acknowledges every packet up to this one. A stale or unknown number changes nothing. */
    //@ ensures \result <==> \old(acknowledged) < number && number <= sent;
    //@ ensures acknowledged == (\result ? number : \old(acknowledged));
    public boolean acknowledge(int number) {
        lock.lock();
        try {
            if (number <= acknowledged || number > sent) {
                return false;
            }
            acknowledged = number;
            hasRoom.signalAll();
            if (acknowledged == sent) {
                flushed.signalAll();
            }
            return true;
        } finally {
            lock.unlock();
        }
    }

    /** Waits until nothing is in flight. Returns false if the connection was aborted first. */
    //@ ensures \result <==> acknowledged == sent;
    //@ ensures !\result ==> aborted;
    public boolean flush() throws InterruptedException {
        lock.lock();
        try {
            while (!aborted && acknowledged < sent) {
                flushed.await();
            }
            return acknowledged == sent;
        } finally {
            lock.unlock();
        }
    }

    //@ ensures aborted;
    public void abort() {
        lock.lock();
        try {
            aborted = true;
            hasRoom.signalAll();
            flushed.signalAll();
        } finally {
            lock.unlock();
        }
    }

    //@ ensures \result == sent - acknowledged;
    public /*@ pure @*/ int inFlight() {
        lock.lock();
        try {
            return sent - acknowledged;
        } finally {
            lock.unlock();
        }
    }
}
