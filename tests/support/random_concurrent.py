"""Small concurrent programs on the classes of java.util.concurrent, drawn from a seed.

An operation is Java on the object `x`: an expression, or statements that end in a semicolon. Each
`#` in it becomes a number of its own, and each `@` a key, 0 or 1. One that starts with `!` may
block, so its program interrupts its threads. `outcomes/Lanes.java` has the helpers.
"""

import random
import re
from dataclasses import dataclass
from itertools import count


@dataclass(frozen=True)
class Subject:
    name: str
    set_up: str
    operations: list[str]
    ending: str
    size: int = 4
    """How many operations a program has."""


def _split(text: str) -> list[str]:
    return [
        each.strip() for line in text.splitlines() for each in line.split(" | ") if each.strip()
    ]


def _subject(name: str, set_up: str, operations: str, ending: str, size: int = 4) -> Subject:
    if " x = " not in set_up:
        set_up = f"var x = {set_up};"
    return Subject(name, set_up, _split(operations), ending, size)


_NUMBER = """x.get() | x.set(#); | x.getAndAdd(#) | x.incrementAndGet() | x.getAndSet(#)
    x.compareAndSet(@, #) | x.compareAndExchange(@, #) | x.updateAndGet(v -> v * 2 + 1)
    x.getAndAccumulate(#, Math::max) | x.weakCompareAndSetVolatile(@, #)"""
_UPDATER = """x.get(c) | x.set(c, #); | x.getAndAdd(c, #) | x.decrementAndGet(c) | x.getAndSet(c, #)
    x.compareAndSet(c, @, #) | x.updateAndGet(c, v -> v * 2 + 1)"""
_ADDER = "x.add(#); | x.add(#); | x.sum() | x.sumThenReset() | x.reset();"
_ACCUMULATOR = "x.accumulate(#); | x.accumulate(#); | x.get() | x.getThenReset() | x.reset();"
_QUEUE = """x.offer(#) | x.offer(#) | x.poll() | x.peek() | x.size() | x.isEmpty() | x.remove(1)
    x.contains(1) | x.toString()"""
_BLOCKING = f"""{_QUEUE}
    !x.put(#); | !x.take() | !x.take() | x.offer(#, T, US) | x.poll(T, US)
    x.drainTo(new ArrayList<>())"""
_MAP = """x.put(@, #) | x.get(@) | x.remove(@) | x.putIfAbsent(@, #) | x.merge(@, #, Integer::sum)
    x.computeIfAbsent(@, k -> #) | x.replace(@, #) | x.size() | x.isEmpty() | x.toString()
    x.clear();"""
_LOCK = """!locked({0}, () -> log.add(#)) | holding({0}, {0}.tryLock(), () -> log.add(#))
    holding({0}, {0}.tryLock(T, US), () -> log.add(#))"""
_CONDITION = """!locked({0}, () -> {{ c.await(); return log.add(#); }})
    !locked({0}, () -> c.await(T, US)) | !locked({0}, () -> c.awaitNanos(T) > 0)
    !locked({0}, () -> {{ c.signal(); return x.hasWaiters(c); }})
    !locked({0}, () -> {{ c.signalAll(); return x.getQueueLength(); }})"""
_REENTRANT = f"""{_LOCK.format("x")}
    {_CONDITION.format("x")}
    x.isLocked() | x.hasQueuedThreads() | x.unlock();"""
_READ_WRITE = f"""{_LOCK.format("x.readLock()")}
    {_LOCK.format("x.writeLock()")}
    {_CONDITION.format("x.writeLock()")}
    x.isWriteLocked() | x.getReadLockCount() | x.getQueueLength()"""
_SEMAPHORE = """!x.acquire(); | !x.acquire(2); | x.release(); | x.release(2); | x.tryAcquire()
    x.tryAcquire(T, US) | x.tryAcquire(2, T, US) | x.availablePermits() | x.drainPermits()
    x.getQueueLength()"""
_EXECUTOR = """x.execute(() -> log.add(#)); | x.submit(() -> log.add(#)).isDone()
    x.submit(() -> log.add(#)).cancel(true) | x.submit(() -> log.add(#)).get(T, US)
    x.submit(() -> fail()).get(T, US) | x.shutdown(); | x.shutdownNow().size() | x.isTerminated()
    x.isShutdown() | x.awaitTermination(T, US)"""
_FIGURES = """x.execute(() -> log.add(#)); | x.getActiveCount() | x.getPoolSize() | x.getTaskCount()
    x.getCompletedTaskCount() | x.getLargestPoolSize() | x.prestartCoreThread() | x.shutdown();
    x.isTerminating() | x.getQueue().size() | x.setCorePoolSize(@);"""
_FUTURE = "!x.get() | x.get(T, US) | x.cancel(false) | x.isDone() | x.isCancelled()"
_ENDED = "finish(x) + log"


def _own_pool(sizes: str, queue: str, policy: str = "Abort") -> str:
    handler = f"new ThreadPoolExecutor.{policy}Policy()"
    return f"new ThreadPoolExecutor({sizes}, T, US, new {queue}, {handler})"


def _updater(kind: str, arguments: str) -> str:
    made = f"Atomic{kind}FieldUpdater.newUpdater(Cell.class, {arguments})"
    return f"var c = new Cell(); var x = {made};"


def _with_condition(made: str, lock: str) -> str:
    return f"var x = {made}; var c = {lock}.newCondition();"


SUBJECTS = [
    _subject("integer", "new AtomicInteger()", _NUMBER, "x"),
    _subject("long", "new AtomicLong()", _NUMBER, "x"),
    _subject(
        "boolean",
        "new AtomicBoolean()",
        """x.get() | x.set(@ == 0); | x.getAndSet(@ == 0) | x.compareAndSet(@ == 0, @ == 0)
        x.compareAndExchange(@ == 0, @ == 0)""",
        "x",
    ),
    _subject(
        "reference",
        'new AtomicReference<>("0")',
        """x.get() | x.set("#"); | x.getAndSet("@") | x.compareAndSet("@", "#")
        x.updateAndGet(v -> v + #) | x.compareAndExchange("@", "#")""",
        "x",
    ),
    _subject(
        "markable",
        'new AtomicMarkableReference<>("0", false)',
        """x.getReference() | x.isMarked() | x.set("@", @ == 0); | x.attemptMark("@", @ == 0)
        x.compareAndSet("@", "#", @ == 0, @ == 0)""",
        "x.getReference() + x.isMarked()",
    ),
    _subject(
        "stampedReference",
        'new AtomicStampedReference<>("0", 0)',
        """x.getReference() | x.getStamp() | x.set("@", #); | x.attemptStamp("@", #)
        x.compareAndSet("@", "#", @, #)""",
        "x.getReference() + x.getStamp()",
    ),
    _subject("integerUpdater", _updater("Integer", '"small"'), _UPDATER, "c.small"),
    _subject("longUpdater", _updater("Long", '"large"'), _UPDATER, "c.large"),
    _subject(
        "referenceUpdater",
        _updater("Reference", 'String.class, "text"'),
        'x.get(c) | x.set(c, "#"); | x.getAndSet(c, "@") | x.compareAndSet(c, "@", "#")',
        "c.text",
    ),
    _subject("longAdder", "new LongAdder()", _ADDER, "x"),
    _subject("doubleAdder", "new DoubleAdder()", _ADDER, "x.intValue()"),
    _subject("longAccumulator", "new LongAccumulator(Long::sum, 0)", _ACCUMULATOR, "x"),
    _subject(
        "doubleAccumulator", "new DoubleAccumulator(Double::sum, 0)", _ACCUMULATOR, "x.intValue()"
    ),
    _subject(
        "random", "ThreadLocalRandom.current()", "ThreadLocalRandom.current().nextInt(2)", "0"
    ),
    *(
        subject
        for name, fair in (("unfair", "false"), ("fair", "true"))
        for subject in (
            _subject(
                f"{name}Lock",
                _with_condition(f"new ReentrantLock({fair})", "x"),
                _REENTRANT,
                "log",
                3,
            ),
            _subject(
                f"{name}ReadWrite",
                _with_condition(f"new ReentrantReadWriteLock({fair})", "x.writeLock()"),
                _READ_WRITE,
                "log",
                3,
            ),
            _subject(f"{name}Semaphore", f"new Semaphore(1, {fair})", _SEMAPHORE, "state(x)"),
            _subject(f"{name}Handoff", f"new SynchronousQueue<Integer>({fair})", _BLOCKING, "x"),
        )
    ),
    _subject(
        "stampedLock",
        "new StampedLock()",
        """stamped(x, x.writeLock()) | stamped(x, x.readLock()) | stamped(x, x.tryWriteLock())
        stamped(x, x.tryReadLock()) | stamped(x, x.tryWriteLock(T, US))
        !stamped(x, x.readLockInterruptibly()) | x.validate(x.tryOptimisticRead())
        stamped(x, x.tryConvertToWriteLock(x.tryOptimisticRead())) | x.isReadLocked()
        stamped(x, x.tryConvertToReadLock(x.writeLock()))""",
        "state(x)",
    ),
    _subject(
        "synchronizer",
        "AbstractQueuedSynchronizer x = new Mutex(); AbstractOwnableSynchronizer owned = x;",
        """x.acquire(1); log.add(#); x.release(1); | x.hasQueuedThreads() | x.getQueueLength()
        !x.acquireInterruptibly(1); log.add(#); x.release(1);""",
        "log",
        2,
    ),
    _subject(
        "latch",
        "new CountDownLatch(2)",
        "x.countDown(); | x.countDown(); | !x.await(); | x.await(T, US) | x.getCount()",
        "state(x)",
    ),
    _subject(
        "barrier",
        "new CyclicBarrier(2)",
        "x.await(T, US) | x.await(T, US) | x.reset(); | x.isBroken() | x.getNumberWaiting()",
        "x.isBroken()",
        3,
    ),
    _subject(
        "phaser",
        "new Phaser(2)",
        """x.arrive() | x.arrive() | x.arriveAndDeregister() | x.getPhase() | x.forceTermination();
        !x.awaitAdvanceInterruptibly(0) | x.awaitAdvanceInterruptibly(0, T, US)
        x.getArrivedParties()""",
        "state(x)",
    ),
    _subject(
        "exchanger", "new Exchanger<Integer>()", "!x.exchange(#) | x.exchange(#, T, US)", "0", 3
    ),
    _subject(
        "transfer",
        "new LinkedTransferQueue<Integer>()",
        f"""{_BLOCKING}
        !x.transfer(#); | x.tryTransfer(#) | x.tryTransfer(#, T, US) | x.hasWaitingConsumer()
        x.getWaitingConsumerCount()""",
        "x",
    ),
    _subject("arrayQueue", "new ArrayBlockingQueue<Integer>(1)", _BLOCKING, "x"),
    _subject("linkedQueue", "new ConcurrentLinkedQueue<Integer>()", _QUEUE, "x"),
    _subject(
        "linkedDeque",
        "new ConcurrentLinkedDeque<Integer>()",
        f"{_QUEUE} | x.offerFirst(#) | x.pollLast() | x.peekLast()",
        "x",
    ),
    _subject("hashMap", "new ConcurrentHashMap<Integer, Integer>()", _MAP, "x", 3),
    _subject(
        "skipList",
        "new ConcurrentSkipListMap<Integer, Integer>()",
        f"{_MAP} | x.pollFirstEntry() | x.lastEntry() | x.headMap(1).size()",
        "x",
        3,
    ),
    _subject(
        "futureTask",
        "new FutureTask<>(() -> log.add(0))",
        f"{_FUTURE} | x.run(); | x.run(); | x.cancel(true)",
        "x.isDone() + log.toString()",
    ),
    _subject(
        "forkJoinTask",
        "ForkJoinTask<String> x = ForkJoinTask.adapt(() -> log.add(0));",
        f"""{_FUTURE} | x.completeExceptionally(new Error()); | x.quietlyComplete();
        x.isCompletedAbnormally() | x.setForkJoinTaskTag((short) #)""",
        "x.isDone() + log.toString()",
    ),
    _subject(
        "stage",
        "new CompletableFuture<Integer>()",
        f"""{_FUTURE} | x.complete(#) | x.complete(#) | x.completeExceptionally(new Error())
        x.getNow(0) | x.thenAccept(log::add).isDone() | x.thenApply(v -> fail()).getNow(0)
        x.handle((v, e) -> log.add(#)).isDone() | x.thenCombine(x, Integer::sum).getNow(0)
        CompletableFuture.anyOf(x, new CompletableFuture<>()).getNow(0)""",
        "x.isDone() + log.toString()",
        3,
    ),
    _subject("fixedPool", "Executors.newFixedThreadPool(2)", _EXECUTOR, _ENDED, 3),
    _subject("singlePool", "Executors.newSingleThreadExecutor()", _EXECUTOR, _ENDED, 3),
    _subject("cachedPool", "Executors.newCachedThreadPool()", _EXECUTOR, _ENDED, 2),
    _subject(
        "scheduledPool",
        "Executors.newScheduledThreadPool(1)",
        f"""{_EXECUTOR} | x.schedule(() -> log.add(#), T * @, US).isDone()
        x.schedule(() -> log.add(#), T, US).cancel(false)""",
        _ENDED,
        3,
    ),
    _subject("ownPool", _own_pool("1, 1", "LinkedBlockingQueue<>()"), _EXECUTOR, _ENDED, 2),
    _subject(
        "fullPool", _own_pool("0, 1", "SynchronousQueue<>()", "CallerRuns"), _EXECUTOR, _ENDED, 2
    ),
    _subject("figures", _own_pool("1, 1", "LinkedTransferQueue<>()"), _FIGURES, _ENDED, 3),
    _subject(
        "forkJoinPool",
        "new ForkJoinPool(1)",
        f"""{_EXECUTOR} | x.awaitQuiescence(T, US) | x.isQuiescent()
        x.execute(new Tree(log, "#", 1));""",
        _ENDED,
        2,
    ),
    _subject(
        "forks",
        "new ForkJoinPool(2)",
        """x.invoke(new Tree(log, "#", 1))
        x.invoke((CountedCompleter<?>) new Fan(null, log, 2))""",
        _ENDED,
        1,
    ),
]

# Two looks in a row can catch another thread's operation half done.
WATCHED = [
    _subject(
        "watchedMap",
        "new ConcurrentHashMap<Integer, Integer>(Map.of(1, 0))",
        """x.put(0, #) | x.remove(1) | x.merge(0, #, Integer::sum) | x.putAll(Map.of(0, #));
        x.computeIfAbsent(0, k -> log.add(#).length()) | x.compute(1, (k, v) -> null) | x.clear();
        x.keySet() + " " + x.size() | x.get(0) + " " + x.get(1) + " " + x.size()
        x.size() + " " + x.get(0) + " " + x.get(1) | x.containsKey(1) + " " + x.isEmpty()
        log.toString() + x.get(0) | x.get(0) + " " + x.mappingCount()""",
        "x",
        3,
    ),
    _subject(
        "watchedQueue",
        "new ConcurrentLinkedQueue<Integer>(List.of(0))",
        """x.offer(#) | x.poll() | x.offer(#) + " " + x.poll() | x.addAll(List.of(#, #))
        x.size() | x.peek() + " " + x.size() | x.toString() | x.remove(0) + " " + x.isEmpty()
        x.clear();""",
        "x",
        3,
    ),
    _subject(
        "watchedStage",
        "var x = new CompletableFuture<Integer>(); var y = x.thenApply(v -> v + 1);",
        """x.complete(#) | x.complete(#) + " " + y.isDone() | x.cancel(false) | y.complete(#)
        x.isDone() + " " + y.isDone() | y.getNow(0) + " " + x.getNow(0)
        x.thenAccept(log::add).isDone() + " " + y.isDone()""",
        "y.isDone() + log.toString()",
        3,
    ),
    # The log says which thread ran each stage.
    _subject(
        "watchedChain",
        "var who = ThreadLocal.withInitial(() -> 0); var x = new CompletableFuture<Integer>();"
        "var y = x.thenApply(v -> { log.add(who.get()); return v; });"
        "var z = y.thenCombine(x, (a, b) -> { log.add(10 + who.get()); return a; });",
        """who.set(#); x.complete(1); | who.set(#); x.complete(2); | who.set(#); y.complete(3);
        who.set(#); x.thenRun(() -> log.add(20 + who.get())); | y.cancel(false)
        who.set(#); y.thenRun(() -> log.add(30 + who.get()));
        x.complete(1) + " " + z.isDone() | y.isDone() + " " + x.isDone() + " " + z.isDone()""",
        "z.isDone() + log.toString()",
        3,
    ),
]


def program(subject: Subject, seed: int) -> str:
    """The body of a method that gives the program's outcome."""
    draw = random.Random(f"{subject.name} {seed}")
    chosen = draw.choices(subject.operations, k=subject.size)
    numbers = count(1)

    def as_lambda(operation: str) -> str:
        code = re.sub("#", lambda _: str(next(numbers)), operation.removeprefix("!"))
        code = re.sub("@", lambda _: draw.choice("01"), code)
        return f'() -> {{ {code} return "-"; }}' if code.endswith(";") else f"() -> {code}"

    threads = min(subject.size, draw.choice([2, 2, 3]))
    lanes = (", ".join(map(as_lambda, chosen[lane::threads])) for lane in range(threads))
    interrupts = any(each.startswith("!") for each in chosen)
    race = ", ".join([str(interrupts).lower(), *(f"lane({lane})" for lane in lanes)])
    return (
        f"Log log = new Log(); {subject.set_up}\n"
        f'return race({race}) + " => " + attempt(() -> {subject.ending});'
    )


def source(bodies: dict[str, str]) -> str:
    """The class `Programs`, whose main prints the outcome of the program that it is given."""
    packages = "util", "util.concurrent", "util.concurrent.atomic", "util.concurrent.locks"
    lines = [f"import java.{package}.*;" for package in packages]
    lines += [
        "public class Programs {",
        "public static void main(String[] names) throws Exception {",
        "System.out.print(run(names[0])); }",
        "static String run(String name) throws Exception { return switch (name) {",
        *(f'case "{name}" -> Of_{name}.run();' for name in bodies),
        "default -> throw new IllegalArgumentException(name); }; } }",
        *(
            f"class Of_{name} extends Lanes {{ static String run() throws Exception {{\n{body}}}}}"
            for name, body in bodies.items()
        ),
    ]
    return "\n".join(lines)
