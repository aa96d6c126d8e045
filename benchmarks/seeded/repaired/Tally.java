import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** Every writer takes the write lock. */
public class Tally {
    private final ReadWriteLock guard = new ReentrantReadWriteLock();
    private final Map<Integer, Integer> votes = new HashMap<>();

    public int vote(int choice) {
        Lock lock = guard.writeLock();
        lock.lock();
        try {
            int count = votes.getOrDefault(choice, 0) + 1;
            votes.put(choice, count);
            return count;
        } finally {
            lock.unlock();
        }
    }

    public void clear() {
        Lock lock = guard.writeLock();
        lock.lock();
        try {
            votes.clear();
        } finally {
            lock.unlock();
        }
    }
}
