/** Each method is thread-safe, but a send belongs between an open and a close. */
class Channel {
    private boolean isOpen;
    private int sent;

    synchronized void open() {
        isOpen = true;
    }

    synchronized boolean isOpen() {
        return isOpen;
    }

    synchronized void send() {
        sent++;
    }

    synchronized void close() {
        isOpen = false;
    }
}

public class Protocol {
    static void sendIfOpen(Channel channel) {
        if (channel.isOpen()) {
            channel.send();
        }
    }

    public static void main(String[] args) {
        Channel channel = new Channel();
        channel.open();
        new Thread(() -> sendIfOpen(channel), "sender").start();
        channel.close();
    }
}
