import java.util.concurrent.atomic.AtomicReference;

/** No node is used again, so none can come back to the top. */
public class RecyclingStack {
    private static final class Node {
        volatile int value;
        volatile Node next;
    }

    private final AtomicReference<Node> top = new AtomicReference<>();

    public void push(int value) {
        Node node = new Node();
        node.value = value;
        Node below;
        do {
            below = top.get();
            node.next = below;
        } while (!top.compareAndSet(below, node));
    }

    public Integer pop() {
        while (true) {
            Node node = top.get();
            if (node == null) {
                return null;
            }
            int value = node.value;
            if (top.compareAndSet(node, node.next)) {
                return value;
            }
        }
    }
}
