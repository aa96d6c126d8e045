/** A lock that lets a reader in whenever no writer is inside. */
class ReadWriteGate {
    private int readers;
    private int waitingWriters;
    private boolean writing;

    synchronized void beginRead() throws InterruptedException {
        while (writing) {
            wait();
        }
        readers++;
    }

    synchronized void endRead() {
        readers--;
        notifyAll();
    }

    synchronized void beginWrite() throws InterruptedException {
        waitingWriters++;
        while (writing || readers > 0) {
            wait();
        }
        waitingWriters--;
        writing = true;
    }

    synchronized void endWrite() {
        writing = false;
        notifyAll();
    }
}

/**
 * One thread reads again and again, and main wants to write once.
 *
 * @observable static EXP WriterWaits: gate.waitingWriters > 0;
 *             static EXP Writing: gate.writing;
 */
public class Starvation {
    static final ReadWriteGate gate = new ReadWriteGate();

    static void read() {
        try {
            while (true) {
                gate.beginRead();
                gate.endRead();
            }
        } catch (InterruptedException stop) {
            Thread.currentThread().interrupt();
        }
    }

    public static void main(String[] args) throws InterruptedException {
        new Thread(Starvation::read, "reader").start();
        gate.beginWrite();
        gate.endWrite();
    }
}
