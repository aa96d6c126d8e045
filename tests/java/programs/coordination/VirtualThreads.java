import java.util.concurrent.*;

/** Needs JDK 21. Each scenario gives its outcome. */
public class VirtualThreads {
    private String log = "";

    synchronized String note(String text) {
        return log += text;
    }

    String builders() throws Exception {
        ThreadFactory factory = Thread.ofVirtual().name("v", 7).factory();
        factory.newThread(() -> {});
        Thread second = factory.newThread(() -> note(Thread.currentThread().getName()));
        second.start();
        second.join();
        Thread unnamed = Thread.startVirtualThread(() -> note("[" + Thread.currentThread().getName() + "]"));
        unnamed.join();
        Thread platform = Thread.ofPlatform().daemon().name("p").unstarted(() -> {});
        return note(" " + unnamed.isVirtual() + unnamed.isDaemon() + platform.isVirtual() + platform.isDaemon());
    }

    String perTask() {
        Future<String> first;
        try (ExecutorService pool = Executors.newVirtualThreadPerTaskExecutor()) {
            first = pool.submit(() -> note("a"));
            pool.execute(() -> note("b"));
        }
        return note(" " + first.state() + " " + first.resultNow());
    }

    String closeWaits() {
        try (ExecutorService pool = Executors.newFixedThreadPool(1)) {
            pool.execute(new Semaphore(0)::acquireUninterruptibly);
        }
        return "";
    }

    public static void main(String[] args) throws Exception {
        for (String scenario : args) {
            VirtualThreads test = new VirtualThreads();
            System.out.println(switch (scenario) {
                case "builders" -> test.builders();
                case "per-task" -> test.perTask();
                case "close-waits" -> test.closeWaits();
                default -> throw new IllegalArgumentException(scenario);
            });
        }
    }
}
