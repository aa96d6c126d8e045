/** Checks the postcondition of put the way a run-time checker must: in Java, around the call. */
public class RuntimeCheck {
    static void checkedPut(LinkedQueue<String> queue, String item) {
        LinkedQueue.Node<String> oldTail;
        synchronized (queue.putLock) {
            oldTail = queue.tail;
        }
        queue.put(item);
        synchronized (queue.putLock) {
            assert oldTail.next == queue.tail;
        }
    }

    public static void main(String[] args) {
        LinkedQueue<String> queue = new LinkedQueue<>();
        new Thread(() -> queue.put("letter"), "producer").start();
        checkedPut(queue, "parcel");
    }
}
