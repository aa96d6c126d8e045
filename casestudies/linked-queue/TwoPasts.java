/** Two schedules enter one call in different states, and meet in the same state inside it. */
public class TwoPasts {
    // False only if the producer came before the call.
    //@ ensures \old(queue.head.next) == null;
    // False only if the producer came during the call.
    //@ ensures \old(queue.head.next) != null;
    static void await(LinkedQueue<String> queue, Thread producer) throws InterruptedException {
        producer.join();
    }

    public static void main(String[] args) throws InterruptedException {
        LinkedQueue<String> queue = new LinkedQueue<>();
        Thread producer = new Thread(() -> queue.put("parcel"), "producer");
        producer.start();
        await(queue, producer);
    }
}
