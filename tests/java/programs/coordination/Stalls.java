import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.concurrent.*;

/** Programs that end only if a pool finds a thread for some task. A comment gives each verdict. */
public class Stalls {
    /** A worker that waits on a latch counts as active, so the one that joins gets no spare. */
    static void oneSeemsActive(boolean isManaged) throws Exception {
        ForkJoinPool pool = new ForkJoinPool(2);
        CountDownLatch gate = new CountDownLatch(1);
        CompletableFuture<String> answer = new CompletableFuture<>();
        Future<?> first = pool.submit(() -> isManaged ? answer.join() : awaited(gate));
        pool.submit(() -> answer.join());
        pool.execute(() -> {
            answer.complete("a");
            gate.countDown();
        });
        first.get();
    }

    static String awaited(CountDownLatch latch) throws InterruptedException {
        latch.await();
        return "a";
    }

    /** A spare that has gone idle is not woken for a worker that seems active. */
    static void idleSpare() throws Exception {
        ForkJoinPool pool = new ForkJoinPool(1);
        CountDownLatch begun = new CountDownLatch(1);
        CountDownLatch gate = new CountDownLatch(1);
        CountDownLatch done = new CountDownLatch(1);
        ForkJoinPool.ManagedBlocker briefly = new ForkJoinPool.ManagedBlocker() {
            public boolean block() {
                return true;
            }

            public boolean isReleasable() {
                return false;
            }
        };
        pool.submit(() -> {
            ForkJoinPool.managedBlock(briefly);
            begun.countDown();
            gate.await();
            done.countDown();
            return null;
        });
        begun.await();
        pool.execute(gate::countDown);
        done.await();
    }

    /** The thief waits for its own fork, which only the joiner is left to run. */
    static void helpsThief() throws Exception {
        ForkJoinPool pool = new ForkJoinPool(2);
        CountDownLatch forked = new CountDownLatch(1);
        CountDownLatch ran = new CountDownLatch(1);
        CountDownLatch done = new CountDownLatch(1);
        pool.submit(() -> {
            ForkJoinTask<?> stolen = ForkJoinTask.adapt(() -> {
                ForkJoinTask.adapt(ran::countDown).fork();
                forked.countDown();
                return awaited(ran);
            }).fork();
            forked.await();
            stolen.join();
            done.countDown();
            return null;
        });
        done.await();
    }

    /** One thread runs all timers, and the stages that they complete. */
    static void timerWaitsForTimer() {
        CompletableFuture<String> first = new CompletableFuture<>();
        CompletableFuture<String> both = first.thenApply(
                text -> new CompletableFuture<String>().completeOnTimeout(text, 1, MILLISECONDS).join());
        first.completeOnTimeout("a", 1, MILLISECONDS);
        both.join();
    }

    static void ownInterrupt() {
        ExecutorService pool = Executors.newFixedThreadPool(1, task -> new Thread(task) {
            @Override
            public void interrupt() {
                super.interrupt();
            }
        });
        pool.execute(() -> {});
        pool.shutdown();
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "all-block" -> oneSeemsActive(true); // verified
            case "one-seems-active" -> oneSeemsActive(false); // deadlock
            case "idle-spare" -> idleSpare(); // deadlock
            case "helps-thief" -> helpsThief(); // verified
            case "timer-waits-for-timer" -> timerWaitsForTimer(); // deadlock
            case "own-interrupt" -> ownInterrupt(); // inconclusive
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}
