import static java.util.concurrent.CompletableFuture.*;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.*;
import java.util.stream.IntStream;

/** Tasks that throw. Each scenario's comment says whether the exception is read or lost. */
public class Unread {
    static final ExecutorService POOL = Executors.newFixedThreadPool(1);
    static final List<Future<?>> KEPT = new ArrayList<>();

    interface Body {
        void run() throws Exception;
    }

    static <V> V fail() {
        throw new IllegalStateException("lost");
    }

    static void quietly(Body body) {
        try {
            body.run();
        } catch (Exception expected) {
            // The scenario has seen it.
        }
    }

    static CompletableFuture<String> failing() {
        return supplyAsync(Unread::fail, POOL);
    }

    static Future<?> submitted() {
        return POOL.submit(() -> fail());
    }

    static void readOnOnePath() {
        KEPT.add(submitted());
        if (jmlcheck.Verify.chooseBoolean()) {
            quietly(KEPT.get(0)::get);
        }
    }

    static void endless(boolean reads) {
        KEPT.add(submitted());
        while (true) {
            Thread.yield();
            if (reads && KEPT.get(0).isDone()) {
                quietly(KEPT.get(0)::get);
            }
        }
    }

    static void exits() {
        KEPT.add(submitted());
        quietly(() -> POOL.submit(() -> {}).get());
        System.exit(0);
    }

    static void daemonReads() {
        KEPT.add(submitted());
        Thread reader = new Thread(() -> quietly(() -> KEPT.get(0).get()));
        reader.setDaemon(true);
        reader.start();
    }

    static void timer(boolean reads) throws Exception {
        ScheduledExecutorService timers = Executors.newScheduledThreadPool(1);
        Future<?> timer = timers.scheduleAtFixedRate(Unread::fail, 0, 1, MILLISECONDS);
        quietly(reads ? timer::get : () -> Thread.sleep(5));
        timer.cancel(false);
        timers.shutdown();
    }

    static void scheduledExecute() {
        ScheduledExecutorService timers = Executors.newSingleThreadScheduledExecutor();
        timers.execute(Unread::fail);
        timers.shutdown();
    }

    static void afterExecute() {
        ExecutorService pool = new ThreadPoolExecutor(1, 1, 0, MILLISECONDS, new LinkedBlockingQueue<>()) {
            @Override
            protected void afterExecute(Runnable task, Throwable thrown) {
                quietly(((Future<?>) task)::get);
            }
        };
        pool.submit(() -> fail());
        pool.shutdown();
    }

    static final class Logged extends FutureTask<String> {
        Logged() {
            super(Unread::fail);
        }

        @Override
        protected void setException(Throwable thrown) {
            System.out.println(thrown);
            super.setException(thrown);
        }
    }

    static final class Halves extends RecursiveTask<Integer> {
        final int depth;
        final boolean parentThrows;

        Halves(int depth, boolean parentThrows) {
            this.depth = depth;
            this.parentThrows = parentThrows;
        }

        @Override
        protected Integer compute() {
            if (depth == 0) {
                return fail();
            }
            Halves left = new Halves(0, parentThrows);
            left.fork();
            return parentThrows ? new Halves(0, true).compute() + left.join() : 0;
        }
    }

    static void laterStage() {
        CompletableFuture<String> source = supplyAsync(() -> "a", POOL);
        source.thenRun(Unread::fail);
        source.join();
    }

    static void growingChain() {
        quietly(failing()::join);
        CompletableFuture<Void> tail = completedFuture(null);
        while (true) {
            tail = tail.thenRun(Thread::yield);
        }
    }

    public static void main(String[] args) throws Exception {
        List<Callable<String>> two = List.of(Unread::fail, () -> "a");
        switch (args[0]) {
            case "dropped" -> submitted(); // lost
            case "kept" -> KEPT.add(submitted()); // lost
            case "asked-if-done" -> submitted().isDone(); // lost
            case "one-path" -> readOnOnePath(); // lost
            case "endless" -> endless(false); // lost
            case "exit" -> exits(); // lost
            case "timer" -> timer(false); // lost
            case "scheduled-execute" -> scheduledExecute(); // lost
            case "by-hand" -> new FutureTask<>(Unread::fail).run(); // lost
            case "invoke-all" -> POOL.invokeAll(two); // lost
            case "common-pool" -> ForkJoinPool.commonPool().submit(() -> fail()); // lost
            case "unjoined-fork" -> new Halves(1, false).invoke(); // lost
            case "async" -> runAsync(Unread::fail); // lost
            case "passed-on" -> failing().thenApply(String::trim).thenRun(() -> {}); // lost
            case "at-once" -> completedFuture("a").thenApply(text -> fail()); // lost
            case "in-handler" -> failing().exceptionally(thrown -> fail()); // lost
            case "in-when-complete" -> completedFuture("a").whenComplete((text, thrown) -> fail()); // lost
            case "later-stage" -> laterStage(); // lost
            case "got" -> quietly(submitted()::get); // read
            case "timed-out" -> quietly(() -> submitted().get(1, MILLISECONDS)); // read
            case "cancelled" -> submitted().cancel(true); // read
            case "checked" -> POOL.submit(() -> { throw new Exception(); }); // read
            case "checked-fork" -> ForkJoinPool.commonPool().submit(() -> { throw new Exception(); }); // read
            case "endless-reader" -> endless(true); // read
            case "daemon" -> daemonReads(); // read
            case "timer-awaited" -> timer(true); // read
            case "after-execute" -> afterExecute(); // read
            case "own-task" -> POOL.execute(new Logged()); // read
            case "invoke-any" -> POOL.invokeAny(two); // read
            case "both-halves" -> quietly(new Halves(1, true)::invoke); // read
            case "stream" -> quietly(() -> IntStream.range(0, 2).parallel().forEach(each -> fail())); // read
            case "handled" -> failing().thenApply(String::trim).exceptionally(thrown -> "b"); // read
            case "logged" -> failing().whenComplete((text, thrown) -> {}); // read
            case "inspected" -> completedFuture("a").thenRun(Unread::fail).isCompletedExceptionally(); // read
            case "all-of" -> quietly(allOf(failing(), failing())::join); // read
            case "any-of" -> anyOf(completedFuture("a"), failing()).join(); // read
            case "combined" -> quietly(failing().thenCombine(failing(), String::concat)::join); // read
            case "composed" -> quietly(supplyAsync(() -> "a", POOL).thenCompose(text -> failing())::join); // read
            case "minimal" -> quietly(failing().minimalCompletionStage().toCompletableFuture()::join); // read
            case "completed-so" -> new CompletableFuture<>().completeExceptionally(new Error()); // read
            case "growing-chain" -> growingChain(); // read
            default -> throw new IllegalArgumentException(args[0]);
        }
        POOL.shutdown();
    }
}
