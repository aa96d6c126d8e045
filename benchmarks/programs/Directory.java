import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** A table under a read-write lock. Arguments: the threads, and the rounds of each. */
public class Directory {
    private final ReadWriteLock lock = new ReentrantReadWriteLock();
    private int from = 4;
    private int to;

    void move() {
        lock.writeLock().lock();
        try {
            if (from > 0) {
                from--;
                to++;
            }
        } finally {
            lock.writeLock().unlock();
        }
    }

    int total() {
        lock.readLock().lock();
        try {
            return from + to;
        } finally {
            lock.readLock().unlock();
        }
    }

    public static void main(String[] args) {
        Directory directory = new Directory();
        int rounds = Integer.parseInt(args[1]);
        for (int started = Integer.parseInt(args[0]); started > 0; started--) {
            new Thread(() -> {
                for (int round = 0; round < rounds; round++) {
                    directory.move();
                    assert directory.total() == 4;
                }
            }).start();
        }
    }
}
