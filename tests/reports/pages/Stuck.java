/** Two threads take two locks in opposite orders, while a third waits for a bell. */
public class Stuck {
    static final class Fork {}

    static final class Bell {}

    static void take(Fork first, Fork second) {
        synchronized (first) {
            synchronized (second) {
            }
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Fork one = new Fork(), two = new Fork();
        Bell bell = new Bell();
        Thread left = new Thread(() -> take(one, two), "left");
        Thread right = new Thread(() -> take(two, one), "right");
        synchronized (bell) {
            new Thread(() -> ringAfter(left, right, bell), "ringer").start();
            left.start();
            right.start();
            bell.wait();
        }
    }

    static void ringAfter(Thread left, Thread right, Bell bell) {
        synchronized (bell) {
            // Main has started both by now.
        }
        try {
            left.join();
            right.join();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
        synchronized (bell) {
            bell.notify();
        }
    }
}
