/** A thread that leaves wakes those that wait. */
public class Turnstile {
    private boolean isBusy;
    private int passed;

    public int pass() throws InterruptedException {
        enter();
        int number = ++passed;
        leave();
        return number;
    }

    private synchronized void enter() throws InterruptedException {
        while (isBusy) {
            wait();
        }
        isBusy = true;
    }

    private synchronized void leave() {
        isBusy = false;
        notifyAll();
    }
}
