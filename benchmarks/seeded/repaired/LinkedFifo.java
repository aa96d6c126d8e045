import java.util.concurrent.atomic.AtomicReference;

/** A node is linked first, and then any thread may move the tail to it. */
public class LinkedFifo {
    private static final class Node {
        final int value;
        final AtomicReference<Node> next = new AtomicReference<>();

        Node(int value) {
            this.value = value;
        }
    }

    private final AtomicReference<Node> head = new AtomicReference<>(new Node(0));
    private final AtomicReference<Node> tail = new AtomicReference<>(head.get());

    public void offer(int value) {
        Node node = new Node(value);
        while (true) {
            Node last = tail.get();
            boolean isLinked = last.next.compareAndSet(null, node);
            tail.compareAndSet(last, last.next.get());
            if (isLinked) {
                return;
            }
        }
    }

    public Integer poll() {
        while (true) {
            Node first = head.get();
            Node next = first.next.get();
            if (next == null) {
                return null;
            }
            if (head.compareAndSet(first, next)) {
                return next.value;
            }
        }
    }
}
