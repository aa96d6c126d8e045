import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;
import java.util.stream.IntStream;

/** Programs that aim at behaviours which random operations seldom show. Each gives its outcome. */
class Written extends Lanes {
    static String markLoses() throws Exception {
        AtomicMarkableReference<String> link = new AtomicMarkableReference<>("a", false);
        Op flips = () -> {
            boolean always = true;
            for (int round = 0; round < Jitter.rounds(); round++) {
                always &= link.attemptMark("a", round % 2 == 0);
            }
            return always;
        };
        return race(false, lane(flips), lane(flips)).contains("false") ? "lost" : "won";
    }

    static String stampLoses() throws Exception {
        AtomicStampedReference<String> link = new AtomicStampedReference<>("a", 0);
        Op stamps = () -> {
            boolean always = true;
            for (int round = 0; round < Jitter.rounds(); round++) {
                always &= link.attemptStamp("a", round + 1);
            }
            return always;
        };
        return race(false, lane(stamps), lane(stamps)).contains("false") ? "lost" : "won";
    }

    static ThreadPoolExecutor pool(int core, int most) {
        return new ThreadPoolExecutor(core, most, T, US, new LinkedBlockingQueue<>());
    }

    static String newWorkerIsActive() throws Exception {
        ThreadPoolExecutor pool = pool(1, 1);
        pool.prestartCoreThread();
        return pool.getActiveCount() + " " + pool.getTaskCount() + finish(pool);
    }

    static String figuresLag() throws Exception {
        ThreadPoolExecutor pool = pool(1, 1);
        pool.submit(Jitter::pause).get();
        return pool.getCompletedTaskCount() + " " + pool.getActiveCount() + " " + pool.getTaskCount() + finish(pool);
    }

    static String poolText() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(1);
        String before = state(pool);
        pool.execute(Jitter::pause);
        return before + finish(pool) + state(pool);
    }

    static String otherTexts() {
        FutureTask<String> returns = new FutureTask<>(() -> "a");
        FutureTask<String> cancelled = new FutureTask<>(() -> "a");
        returns.run();
        cancelled.cancel(false);
        ReentrantReadWriteLock both = new ReentrantReadWriteLock();
        both.writeLock().lock();
        both.readLock().lock();
        StampedLock stamped = new StampedLock();
        String free = state(stamped);
        stamped.readLock();
        return state(returns) + state(cancelled) + state(both) + free + state(stamped);
    }

    static String quiescenceHelps() throws Exception {
        Thread caller = Thread.currentThread();
        Log log = new Log();
        ForkJoinPool pool = new ForkJoinPool(1);
        pool.execute(() -> log.add(Thread.currentThread() == caller));
        pool.execute(() -> log.add(Thread.currentThread() instanceof ForkJoinWorkerThread));
        pool.awaitQuiescence(10_000, US);
        return finish(pool) + log;
    }

    /** Whether the worker that joins runs what the thief of its task has forked. */
    static String joinerHelpsThief() throws Exception {
        ForkJoinPool pool = new ForkJoinPool(2);
        Log log = new Log();
        CountDownLatch forked = new CountDownLatch(1);
        CountDownLatch ran = new CountDownLatch(1);
        Future<?> whole = pool.submit(() -> {
            Thread joiner = Thread.currentThread();
            ForkJoinTask<?> stolen = ForkJoinTask.adapt(() -> {
                ForkJoinTask<?> inner = ForkJoinTask.adapt(() -> {
                    log.add(Thread.currentThread() == joiner);
                    ran.countDown();
                }).fork();
                forked.countDown();
                ran.await(1_000, US);
                return inner.join();
            }).fork();
            forked.await(10_000, US);
            return stolen.join();
        });
        finish(pool);
        whole.get();
        return log.toString();
    }

    static String flagOutlastsTask() throws Exception {
        ForkJoinPool pool = new ForkJoinPool(1);
        Log log = new Log();
        pool.execute(() -> {
            ForkJoinTask.adapt(() -> log.add(Thread.interrupted())).fork();
            Thread.currentThread().interrupt();
        });
        return finish(pool) + log;
    }

    static String workerOutlivesException() throws Exception {
        Log log = new Log();
        ForkJoinPool pool = new ForkJoinPool(
                1, ForkJoinPool.defaultForkJoinWorkerThreadFactory, (thread, thrown) -> log.add("handled"), false);
        Thread[] first = new Thread[1];
        CountDownLatch begun = new CountDownLatch(1);
        pool.execute(() -> {
            first[0] = Thread.currentThread();
            begun.countDown();
            fail();
        });
        begun.await();
        pool.execute(() -> log.add(Thread.currentThread() == first[0]));
        return finish(pool) + log;
    }

    static String stopCancelsJoin() throws Exception {
        ForkJoinPool pool = new ForkJoinPool(1);
        Log log = new Log();
        CountDownLatch begun = new CountDownLatch(1);
        ForkJoinTask<?> never = ForkJoinTask.adapt(() -> {});
        pool.execute(() -> {
            begun.countDown();
            log.add(attempt(never::join));
        });
        begun.await();
        Jitter.linger();
        pool.shutdownNow();
        return finish(pool) + log;
    }

    static String interruptedGet() throws Exception {
        ForkJoinPool pool = new ForkJoinPool(1);
        Future<String> inWorker = pool.submit(() -> {
            ForkJoinTask<String> task = ForkJoinTask.adapt(() -> "a");
            task.invoke();
            Thread.currentThread().interrupt();
            return attempt(task::get) + Thread.interrupted();
        });
        return finish(pool) + inWorker.get();
    }

    static String spareRuns() throws Exception {
        ForkJoinPool pool = new ForkJoinPool(1);
        CompletableFuture<String> answer = new CompletableFuture<>();
        Future<String> waits = pool.submit(() -> answer.join());
        Jitter.pause();
        pool.execute(() -> answer.complete("a"));
        return waits.get() + finish(pool);
    }

    static String streamOrder() {
        Log log = new Log();
        IntStream.range(0, 2).parallel().forEach(log::add);
        return log.toString();
    }

    static String timers() {
        CompletableFuture<String> first = new CompletableFuture<String>().completeOnTimeout("a", T, US);
        CompletableFuture<String> second = new CompletableFuture<String>().orTimeout(T, US);
        return attempt(first.applyToEither(second, text -> text)::join);
    }

    static String periodic() throws Exception {
        ScheduledExecutorService pool = Executors.newScheduledThreadPool(1);
        CountDownLatch twice = new CountDownLatch(2);
        Future<?> timer = pool.scheduleAtFixedRate(twice::countDown, 0, T, US);
        twice.await();
        return finish(pool) + attempt(timer::get);
    }

    static String periodicOnItsOwnPool() throws Exception {
        ScheduledExecutorService pool = new ScheduledThreadPoolExecutor(1);
        CountDownLatch twice = new CountDownLatch(2);
        Future<?> timer = pool.scheduleWithFixedDelay(twice::countDown, 0, T, US);
        twice.await();
        return finish(pool) + attempt(timer::get);
    }

    static String anyAndAll() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        List<Callable<String>> tasks = List.of(() -> "a", () -> fail());
        return pool.invokeAny(tasks) + finish(pool);
    }

    static String parkKeepsPermit() throws Exception {
        Thread parker = Thread.currentThread();
        AtomicBoolean isSet = new AtomicBoolean();
        Thread waker = new Thread(() -> {
            Jitter.pause();
            isSet.set(true);
            LockSupport.unpark(parker);
        });
        waker.start();
        Jitter.pause();
        boolean hasParked = false;
        while (!isSet.get()) {
            LockSupport.park();
            hasParked = true;
        }
        waker.join();
        return "" + hasParked;
    }

    /**
     * Looks at a thread that passes a monitor, a lock and a latch. Nothing is linked meanwhile, since
     * the JVM blocks on locks of its own for that.
     */
    static String statesInPassing() throws Exception {
        Object monitor = new Object();
        ReentrantLock lock = new ReentrantLock();
        CountDownLatch latch = new CountDownLatch(1);
        Op passes = () -> {
            synchronized (monitor) {}
            lock.lock();
            return latch.await(999, TimeUnit.DAYS);
        };
        Thread other = new Thread(() -> attempt(passes));
        Object[] seen = new Object[4];
        Jitter.pause();
        lock.lock();
        synchronized (monitor) {
            other.start();
            Jitter.linger();
            seen[0] = other.getState();
        }
        Jitter.linger();
        seen[1] = lock.hasQueuedThread(other);
        seen[2] = other.getState();
        lock.unlock();
        Jitter.linger();
        latch.countDown();
        seen[3] = other.getState();
        other.join();
        return Arrays.toString(seen);
    }

    static String statesOfWaiter() throws Exception {
        Object monitor = new Object();
        Op waits = () -> {
            synchronized (monitor) {
                monitor.wait(Long.MAX_VALUE);
            }
            return null;
        };
        Thread other = new Thread(() -> attempt(waits));
        Object[] seen = new Object[3];
        Jitter.pause();
        other.start();
        Jitter.linger();
        seen[0] = other.getState();
        synchronized (monitor) {
            other.interrupt();
            Jitter.linger();
            seen[1] = other.getState();
        }
        seen[2] = other.getState();
        other.join();
        return Arrays.toString(seen);
    }
}
