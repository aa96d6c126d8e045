/**
 * A blocking queue with one lock for each end, so that a producer and a consumer work at once.
 * The head is a spent node, and the items follow it. A node's own lock guards its link: that is
 * where the two ends meet when the queue is empty.
 */
public class LinkedQueue<E> {
    static final class Node<E> {
        /*@ nullable @*/ E item;
        /*@ nullable @*/ Node<E> next;
    }

    final Object takeLock = new Object();
    final Object putLock = new Object();
    Node<E> head = new Node<>();
    Node<E> tail = head;

    //@ invariant \reach(head).has(tail);

    //@ ensures \fresh(tail) && \old(tail).next == tail;
    public void put(E item) {
        Node<E> node = new Node<>();
        node.item = item;
        synchronized (putLock) {
            synchronized (tail) {
                tail.next = node;
                tail.notify();
                tail = node;
            }
        }
    }

    // Wrong: takeLock does not stop a producer from linking to the head after entry.
    //@ ensures head == \old(head.next) && \result == \old(head.next.item);
    public E take() throws InterruptedException {
        synchronized (takeLock) {
            synchronized (head) {
                while (head.next == null) head.wait();
                return removeFirst();
            }
        }
    }

    private E removeFirst() {
        head = head.next;
        E item = head.item;
        head.item = null;
        return item;
    }

    /** The harness: some pairs of a producer and a consumer, one pair by default. */
    public static void main(String[] args) {
        int pairs = args.length == 0 ? 1 : Integer.parseInt(args[0]);
        LinkedQueue<String> queue = new LinkedQueue<>();
        for (int i = 0; i < pairs; i++) {
            String parcel = "parcel " + i;
            new Thread(() -> queue.put(parcel), "producer").start();
            new Thread(() -> consume(queue), "consumer").start();
        }
    }

    private static void consume(LinkedQueue<String> queue) {
        try {
            queue.take();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
