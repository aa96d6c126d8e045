import java.util.Queue;
import org.jctools.queues.MpmcArrayQueue;
import org.jctools.queues.MpscArrayQueue;
import org.jctools.queues.SpscArrayQueue;

/** JCTools' bounded queues. The arguments name a queue and a scenario. */
public class Queues {
    /** Two producers and one consumer: each item arrives once. */
    static void exchange(Queue<String> queue) throws InterruptedException {
        Thread first = new Thread(() -> queue.add("a"));
        Thread second = new Thread(() -> queue.add("b"));
        first.start();
        second.start();
        String early = queue.poll();
        first.join();
        second.join();
        String one = early != null ? early : queue.poll();
        String other = queue.poll();
        assert one == "a" && other == "b" || one == "b" && other == "a";
    }

    /** The head is "a" and then "b". It is never "c", which stays behind "b". */
    static void peek(Queue<String> queue) {
        queue.add("a");
        queue.add("b");
        new Thread(() -> {
            queue.poll();
            queue.add("c");
        }).start();
        assert queue.peek() != "c";
    }

    public static void main(String[] args) throws InterruptedException {
        Queue<String> queue = switch (args[0]) {
            case "Mpsc" -> new MpscArrayQueue<>(2);
            case "Mpmc" -> new MpmcArrayQueue<>(2);
            case "Spsc" -> new SpscArrayQueue<>(2);
            default -> throw new IllegalArgumentException(args[0]);
        };
        switch (args[1]) {
            case "exchange" -> exchange(queue);
            case "peek" -> peek(queue);
            default -> throw new IllegalArgumentException(args[1]);
        }
    }
}
