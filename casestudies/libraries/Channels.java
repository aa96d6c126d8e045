import EDU.oswego.cs.dl.util.concurrent.BoundedBuffer;
import EDU.oswego.cs.dl.util.concurrent.Channel;
import EDU.oswego.cs.dl.util.concurrent.LinkedQueue;

/** Doug Lea's channels. The arguments name a channel and a scenario. */
public class Channels {
    interface Task {
        void run() throws InterruptedException;
    }

    static Thread start(Task task) {
        Thread thread = new Thread(() -> {
            try {
                task.run();
            } catch (InterruptedException cancelled) {
                // An interrupted task just ends.
            }
        });
        thread.start();
        return thread;
    }

    /** Two producers and two consumers: each item is taken once, and nobody waits for ever. */
    static void exchange(Channel channel) throws InterruptedException {
        Object[] taken = new Object[1];
        start(() -> channel.put("a"));
        start(() -> channel.put("b"));
        Thread consumer = start(() -> taken[0] = channel.take());
        Object own = channel.take();
        consumer.join();
        assert own == "a" && taken[0] == "b" || own == "b" && taken[0] == "a";
    }

    /** One producer's items arrive in order. */
    static void order(Channel channel) throws InterruptedException {
        start(() -> {
            channel.put("a");
            channel.put("b");
        });
        assert channel.take() == "a";
        assert channel.take() == "b";
    }

    /** A consumer that is interrupted must not swallow the notification that another needs. */
    static void cancel(Channel channel) throws InterruptedException {
        Thread cancelled = start(() -> {
            Object item = channel.take();
            // It was served after all, so a thread that nobody interrupts hands the item on.
            start(() -> channel.put(item));
        });
        Thread patient = start(channel::take);
        channel.put("a");
        cancelled.interrupt();
        patient.join();
    }

    /** Two of three items are taken, so the channel is never empty, and peek gives an item. */
    static void peek(Channel channel) throws InterruptedException {
        channel.put("a");
        channel.put("b");
        channel.put("c");
        start(() -> {
            channel.take();
            channel.take();
        });
        assert channel.peek() != null;
    }

    public static void main(String[] args) throws InterruptedException {
        int capacity = args[1].equals("peek") ? 3 : 1;
        Channel channel =
                args[0].equals("LinkedQueue") ? new LinkedQueue() : new BoundedBuffer(capacity);
        switch (args[1]) {
            case "exchange" -> exchange(channel);
            case "order" -> order(channel);
            case "cancel" -> cancel(channel);
            case "peek" -> peek(channel);
            default -> throw new IllegalArgumentException(args[1]);
        }
    }
}
