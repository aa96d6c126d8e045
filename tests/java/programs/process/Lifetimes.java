import java.io.*;
import java.lang.ref.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;

/** A comment gives all the outputs of a scenario, or the kind of its violation. */
public class Lifetimes {
    static final Runtime RUNTIME = Runtime.getRuntime();
    static final Cleaner CLEANER = Cleaner.create();
    static int plain;
    static volatile boolean isFreed;

    static void say(Object text) { System.out.println(text); }

    static Thread hook(Runnable body) {
        Thread hook = new Thread(body);
        RUNTIME.addShutdownHook(hook);
        return hook;
    }

    static TimerTask task(Runnable body) {
        return new TimerTask() {
            @Override public void run() { body.run(); }
        };
    }

    static String thrownBy(Runnable body) {
        try {
            body.run();
            return "nothing";
        } catch (RuntimeException e) {
            return e.getClass().getSimpleName();
        }
    }

    static void hooksAtTheEnd() {
        Thread main = Thread.currentThread(), worker = new Thread(() -> plain = 1);
        hook(() -> say(plain + "," + main.isAlive() + "," + worker.isAlive()));
        worker.start();
    }

    static void hookRules() {
        Thread removed = hook(() -> say("removed"));
        say(thrownBy(() -> RUNTIME.addShutdownHook(removed)));
        say(RUNTIME.removeShutdownHook(removed) + "," + RUNTIME.removeShutdownHook(removed));
        hook(() -> say(thrownBy(() -> RUNTIME.removeShutdownHook(removed))));
        System.exit(0);
    }

    static void cleanedOnce() throws Exception {
        AtomicInteger runs = new AtomicInteger();
        CountDownLatch done = new CountDownLatch(1);
        CLEANER.register(new Object(), () -> { runs.incrementAndGet(); done.countDown(); }).clean();
        done.await();
        System.gc();
        say(runs);
    }

    static void cleanedAfterGc(Cleaner cleaner) throws Exception {
        CountDownLatch done = new CountDownLatch(1);
        cleaner.register(new Object(), () -> { throw new IllegalStateException(); });
        cleaner.register(new Object(), done::countDown);
        System.gc();
        done.await();
        say("cleaned");
    }

    static void keptAlive() {
        Object owner = new Object();
        CLEANER.register(owner, () -> isFreed = true);
        System.gc();
        say(isFreed);
        Reference.reachabilityFence(owner);
    }

    static void removed() throws Exception {
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        Reference<Object> reference = new WeakReference<>(CLEANER, queue);
        say(queue.remove(1));
        new Thread(reference::enqueue).start();
        say(queue.remove() == reference);
    }

    static void timerOrder() throws Exception {
        Timer timer = new Timer();
        CountDownLatch done = new CountDownLatch(1);
        long now = System.currentTimeMillis();
        TimerTask dropped = task(() -> say("dropped"));
        timer.schedule(task(() -> plain = 1), new Date(now + 10));
        timer.schedule(task(() -> { say(plain); done.countDown(); }), new Date(now + 20));
        done.await();
        timer.cancel();
        say(thrownBy(() -> timer.schedule(dropped, 0)));
    }

    static void ticks(boolean hasFixedRate) throws Exception {
        Timer timer = new Timer(true);
        CountDownLatch done = new CountDownLatch(3);
        if (hasFixedRate) timer.scheduleAtFixedRate(task(done::countDown), 0, 5);
        else timer.schedule(task(done::countDown), 0, 5);
        done.await();
        say("ticked");
    }

    static void purged() {
        Timer timer = new Timer(true);
        TimerTask task = task(() -> {});
        timer.schedule(task, Long.MAX_VALUE / 4);
        new Thread(task::cancel).start();
        say(timer.purge());
    }

    static void properties() {
        System.setProperty("early", "1");
        Properties all = System.getProperties();
        all.setProperty("late", "2");
        System.clearProperty("user.name");
        say(all.get("early") + System.getProperty("late") + all.containsKey("user.name") + all.get("file.separator"));
        System.setProperties(null);
        say(System.getProperty("late"));
    }

    static void streams() throws Exception {
        PrintStream before = System.out;
        ByteArrayOutputStream captured = new ByteArrayOutputStream();
        System.setIn(new ByteArrayInputStream(new byte[] {7}));
        System.setOut(new PrintStream(captured, true));
        System.out.print(System.in.read());
        System.setOut(before);
        say("<" + captured + ">");
    }

    static void machine() throws Exception {
        say(System.in.read() + "," + (ProcessHandle.current().pid() > 0));
        say(RUNTIME.freeMemory() <= RUNTIME.totalMemory() && RUNTIME.totalMemory() <= RUNTIME.maxMemory());
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "hooks-at-the-end" -> hooksAtTheEnd(); // 1,false,false
            case "hooks-overlap" -> { hook(() -> say("a")); hook(() -> say("b")); } // a b
            case "hook-rules" -> hookRules(); // IllegalArgumentException true,false IllegalStateException
            case "halt" -> { hook(() -> say("hook")); say("halt"); RUNTIME.halt(0); } // halt
            case "hook-exits" -> hook(() -> System.exit(0)); // deadlock!
            case "hook-races" -> { hook(() -> plain++); new Thread(() -> plain++).start(); System.exit(0); } // race!
            case "cleaned-once" -> cleanedOnce(); // 1
            case "cleaned-after-gc" -> cleanedAfterGc(CLEANER); // cleaned
            case "cleaner-with-factory" -> cleanedAfterGc(Cleaner.create(Thread::new)); // cleaned
            case "cleaned-unasked" -> { CLEANER.register(new Object(), () -> isFreed = true); say(isFreed); } // false true
            case "kept-alive" -> keptAlive(); // false
            case "removed" -> removed(); // null true
            case "timer-order" -> timerOrder(); // 1 IllegalStateException
            case "fixed-delay" -> ticks(false); // ticked
            case "fixed-rate" -> ticks(true); // ticked
            case "purged" -> purged(); // 0 1
            case "timer-left-running" -> new Timer(); // deadlock!
            case "timer-task-throws" -> new Timer(true).schedule(task(() -> List.of().get(0)), 1); // exception!
            case "properties" -> properties(); // 12false/ null
            case "streams" -> streams(); // <7>
            case "machine" -> machine(); // -1,true true
            default -> throw new IllegalArgumentException();
        }
    }
}
