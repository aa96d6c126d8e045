import java.util.concurrent.locks.ReentrantLock;
import jmlcheck.Verify;

public class Callers {
    static final ReentrantLock lock = new ReentrantLock();
    static volatile int stock;

    //@ requires count > 0;
    static void order(int count) {}

    //@ requires stock > 0;
    static void take() {
        lock.lock();
        stock--;
        lock.unlock();
    }

    static void label(String name) {}

    static void first(int which) {
        if (which == 0) order(0);
        if (which == 1) take();
        if (which == 2) label(null);
    }

    static void second(int which) {
        if (which == 0) order(-1);
        if (which == 1) take();
        if (which == 2) label(null);
    }

    public static void main(String[] args) {
        new Thread(() -> stock = 0).start();
        int which = Verify.chooseInt(0, 2);
        if (args.length > 0 && Verify.chooseBoolean()) second(which);
        else first(which);
    }
}
