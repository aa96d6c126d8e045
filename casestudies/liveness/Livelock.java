import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** Two clerks each need both accounts. One who cannot have the second gives the first back. */
public class Livelock {
    static final Lock checking = new ReentrantLock();
    static final Lock savings = new ReentrantLock();
    static int transfers;

    static void transfer(Lock first, Lock second) {
        boolean done = false;
        while (!done) {
            first.lock();
            if (second.tryLock()) {
                transfers++;
                done = true;
                second.unlock();
            }
            first.unlock();
        }
    }

    public static void main(String[] args) {
        new Thread(() -> transfer(checking, savings), "ann").start();
        new Thread(() -> transfer(savings, checking), "bob").start();
    }
}
