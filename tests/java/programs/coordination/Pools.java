import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.List;
import java.util.concurrent.*;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Executors, futures and fork-join tasks. Each scenario gives its outcome. */
public class Pools {
    static final class Fibonacci extends RecursiveTask<Integer> {
        final int n;

        Fibonacci(int n) {
            this.n = n;
        }

        @Override
        protected Integer compute() {
            if (n < 2) return n;
            ForkJoinTask<Integer> larger = new Fibonacci(n - 1).fork();
            return new Fibonacci(n - 2).compute() + larger.join();
        }
    }

    private String log = "";
    int count;

    synchronized String note(String text) {
        return log += text;
    }

    static String attempt(Callable<?> body) {
        try {
            return String.valueOf(body.call());
        } catch (ExecutionException | CompletionException e) {
            return e.getCause().getClass().getSimpleName() + " inside";
        } catch (Exception e) {
            return e.getClass().getSimpleName();
        }
    }

    static String fail() {
        throw new IllegalStateException();
    }

    String finish(ExecutorService pool) throws InterruptedException {
        pool.shutdown();
        while (!pool.awaitTermination(1, SECONDS)) continue;
        return note("");
    }

    String twoTasks(ExecutorService pool) throws Exception {
        pool.execute(() -> note("a"));
        pool.submit(() -> note("b"));
        return finish(pool);
    }

    String results() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(1);
        note(attempt(pool.submit(Pools::fail)::get) + " ");
        note(pool.invokeAll(List.<Callable<String>>of(() -> "x", () -> "y")).get(1).get() + " ");
        note(pool.invokeAny(List.<Callable<String>>of(Pools::fail, () -> "z")) + " ");
        note(pool.submit(() -> Thread.currentThread().getName().replaceAll("pool-\\d+", "")).get() + " ");
        return finish(pool) + attempt(() -> pool.submit(() -> 1));
    }

    String completionOrder() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        CompletionService<String> service = new ExecutorCompletionService<>(pool);
        service.submit(() -> "a");
        service.submit(() -> "b");
        note(service.take().get() + service.take().get());
        return finish(pool);
    }

    String reuse() throws Exception {
        ExecutorService pool = Executors.newCachedThreadPool();
        note("same " + (pool.submit(Thread::currentThread).get() == pool.submit(Thread::currentThread).get()));
        return finish(pool);
    }

    void block() {
        note(attempt(() -> {
            new CountDownLatch(1).await();
            return null;
        }));
    }

    String stop() throws Exception {
        ExecutorService pool = Executors.newSingleThreadExecutor();
        pool.execute(this::block);
        pool.execute(() -> note("never"));
        int unrun = pool.shutdownNow().size();
        return finish(pool) + unrun;
    }

    String cancel() throws Exception {
        ExecutorService pool = Executors.newSingleThreadExecutor();
        Future<?> blocked = pool.submit(this::block);
        String timed = attempt(() -> blocked.get(1, MILLISECONDS));
        blocked.cancel(true);
        boolean flag = pool.submit(Thread::interrupted).get();
        return timed + " " + attempt(blocked::get) + " " + flag + " " + finish(pool);
    }

    String replacesWorker() throws Exception {
        CountDownLatch handled = new CountDownLatch(1);
        ExecutorService pool = Executors.newSingleThreadExecutor(task -> {
            Thread thread = new Thread(task);
            thread.setUncaughtExceptionHandler((dead, thrown) -> handled.countDown());
            return thread;
        });
        pool.execute(Pools::fail);
        pool.execute(() -> note("next"));
        handled.await();
        return finish(pool);
    }

    String overtakes() throws Exception {
        ExecutorService pool = Executors.newSingleThreadExecutor(task -> {
            Thread thread = new Thread(task);
            thread.setUncaughtExceptionHandler((dead, thrown) -> {});
            return thread;
        });
        pool.execute(Pools::fail);
        return twoTasks(pool);
    }

    String lateInterrupt() throws Exception {
        Future<?>[] self = new Future<?>[1];
        FutureTask<String> task = new FutureTask<>(() ->
                note(self[0].isCancelled() ? "flag " + Thread.currentThread().isInterrupted() : ""));
        self[0] = task;
        Thread runner = new Thread(task);
        runner.start();
        task.cancel(true);
        runner.join();
        return "saw " + note("");
    }

    String reflectiveCast() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(1);
        note("" + ThreadPoolExecutor.class.isInstance(pool));
        return finish(pool);
    }

    String lateStop(ExecutorService pool) throws Exception {
        pool.execute(() -> note(pool.isShutdown() ? "flag " + Thread.currentThread().isInterrupted() : ""));
        pool.shutdownNow();
        return "saw " + finish(pool);
    }

    String ownInterrupt() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(1, task -> new Thread(task) {
            @Override
            public void interrupt() {
                note("");
                super.interrupt();
            }
        });
        Future<?> blocked = pool.submit(this::block);
        blocked.cancel(true);
        pool.shutdownNow();
        finish(pool);
        return "ended";
    }

    String ownChildValue() throws Exception {
        ThreadLocal<String> local = new InheritableThreadLocal<>() {
            @Override
            protected String childValue(String parents) {
                return note(parents);
            }
        };
        new Thread(() -> note("")).start();
        local.set("a");
        ExecutorService pool = Executors.newFixedThreadPool(1);
        pool.submit(local::get).get();
        local.remove();
        return finish(pool);
    }

    static String inCommonPool(Supplier<String> body) throws InterruptedException {
        BlockingQueue<String> result = new ArrayBlockingQueue<>(1);
        ForkJoinPool.commonPool().execute(() -> result.add(String.valueOf(body.get())));
        return result.take();
    }

    String inheritedLocal() throws Exception {
        ThreadLocal<String> local = new InheritableThreadLocal<>();
        local.set("inherited");
        return inCommonPool(local::get);
    }

    String keptLocal() throws Exception {
        ThreadLocal<String> local = new ThreadLocal<>();
        String first = inCommonPool(() -> {
            local.set("kept");
            return Thread.currentThread().getName();
        });
        return inCommonPool(() -> Thread.currentThread().getName().equals(first) ? local.get() : "kept");
    }

    String copiedException() throws Exception {
        RuntimeException own = new IllegalStateException();
        ForkJoinPool pool = new ForkJoinPool(1);
        ForkJoinTask<?> task = pool.submit((Runnable) () -> {
            throw own;
        });
        finish(pool);
        try {
            return "" + task.get();
        } catch (ExecutionException e) {
            return (e.getCause().getCause() == own) + " " + (task.getException().getCause() == own);
        }
    }

    String failedAssert() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(1);
        pool.submit(() -> {
            assert count == 1;
        });
        return finish(pool);
    }

    String cast() throws Exception {
        ThreadPoolExecutor pool = (ThreadPoolExecutor) Executors.newFixedThreadPool(1);
        pool.submit(() -> note("a")).get();
        note(" " + pool.getCompletedTaskCount());
        return finish(pool);
    }

    String saturated() throws Exception {
        Semaphore gate = new Semaphore(0);
        ExecutorService pool = new ThreadPoolExecutor(1, 1, 0, SECONDS, new ArrayBlockingQueue<>(1)) {
            @Override
            protected void terminated() {
                note(" terminated");
            }
        };
        pool.execute(gate::acquireUninterruptibly);
        pool.execute(() -> note(" b"));
        note(attempt(() -> pool.submit(() -> note(" c"))));
        gate.release();
        return finish(pool);
    }

    String ownScheduler() throws Exception {
        ScheduledThreadPoolExecutor pool = new ScheduledThreadPoolExecutor(1);
        pool.schedule(() -> note("a"), 1, MILLISECONDS).get();
        pool.shutdownNow();
        return note("");
    }

    String scheduled() throws Exception {
        ScheduledExecutorService pool = Executors.newSingleThreadScheduledExecutor();
        pool.schedule(() -> note("a"), 2, MILLISECONDS);
        pool.schedule(() -> note("b"), 3, MILLISECONDS);
        pool.schedule(() -> note("c"), 1, MILLISECONDS);
        return finish(pool);
    }

    String periodic() throws Exception {
        ScheduledExecutorService pool = Executors.newScheduledThreadPool(1);
        CountDownLatch twice = new CountDownLatch(2);
        Future<?> ticks = pool.scheduleAtFixedRate(twice::countDown, 0, 1, MILLISECONDS);
        twice.await();
        return finish(pool) + ticks.isCancelled();
    }

    String stages() {
        CompletableFuture<String> first = CompletableFuture.supplyAsync(() -> note("a"));
        CompletableFuture<String> second = CompletableFuture.supplyAsync(() -> note("b"));
        return first.thenCombine(second, (x, y) -> x + " " + y).join();
    }

    String timedStage() {
        CompletableFuture<String> never = new CompletableFuture<>();
        return attempt(() -> never.get(1, MILLISECONDS)) + " " + attempt(never.orTimeout(1, MILLISECONDS)::join);
    }

    String recursion() throws Exception {
        ForkJoinPool pool = new ForkJoinPool(2);
        note(pool.invoke(new Fibonacci(3)) + " " + attempt(pool.submit(Pools::fail)::get));
        return finish(pool);
    }

    String forkRaces() {
        ForkJoinTask<?> child = ForkJoinTask.adapt(() -> count++).fork();
        count++;
        child.join();
        return "";
    }

    String parallelStream() {
        int sum = IntStream.of(1, 2).parallel().peek(n -> note("" + n)).sum();
        return note(" " + sum);
    }

    String quiescence() {
        ForkJoinPool.commonPool().execute(() -> note("a"));
        while (!ForkJoinPool.commonPool().awaitQuiescence(1, SECONDS)) continue;
        return note("");
    }

    public static void main(String[] args) throws Exception {
        for (String scenario : args) {
            Pools test = new Pools();
            System.out.println(switch (scenario) {
                case "fixed" -> test.twoTasks(Executors.newFixedThreadPool(2));
                case "single" -> test.twoTasks(Executors.newSingleThreadExecutor());
                case "own-pool" -> test.twoTasks(new ThreadPoolExecutor(2, 2, 0, SECONDS, new LinkedBlockingQueue<>()));
                case "saturated" -> test.saturated();
                case "own-scheduler" -> test.ownScheduler();
                case "results" -> test.results();
                case "completion-order" -> test.completionOrder();
                case "reuse" -> test.reuse();
                case "stop" -> test.stop();
                case "cancel" -> test.cancel();
                case "replaces-worker" -> test.replacesWorker();
                case "failed-assert" -> test.failedAssert();
                case "cast" -> test.cast();
                case "scheduled" -> test.scheduled();
                case "periodic" -> test.periodic();
                case "stages" -> test.stages();
                case "timed-stage" -> test.timedStage();
                case "recursion" -> test.recursion();
                case "fork-races" -> test.forkRaces();
                case "parallel-stream" -> test.parallelStream();
                case "quiescence" -> test.quiescence();
                case "overtakes" -> test.overtakes();
                case "late-interrupt" -> test.lateInterrupt();
                case "reflective-cast" -> test.reflectiveCast();
                case "late-stop" -> test.lateStop(Executors.newFixedThreadPool(1));
                case "own-late-stop" -> test.lateStop(new ThreadPoolExecutor(1, 1, 0, SECONDS, new SynchronousQueue<>()));
                case "own-interrupt" -> test.ownInterrupt();
                case "own-child-value" -> test.ownChildValue();
                case "inherited-local" -> test.inheritedLocal();
                case "kept-local" -> test.keptLocal();
                case "copied-exception" -> test.copiedException();
                default -> throw new IllegalArgumentException(scenario);
            });
        }
    }
}
