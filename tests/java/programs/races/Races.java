import java.lang.invoke.*;
import java.lang.reflect.Field;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.StampedLock;
import java.util.function.*;
import sun.misc.Unsafe;

/** Each scenario ends with the kind of its violation, or with "verified". */
public class Races {
    @interface GuardedBy { String value(); }

    interface Work { void run() throws Exception; }

    record Reading(long stamp, int value) {}

    int x, y;
    volatile int flag;
    final int[] cells = new int[2];
    @GuardedBy("this") volatile int guarded;
    @GuardedBy("this") Object held;
    @GuardedBy("Races.class") static int total;
    final StampedLock lock = new StampedLock(), otherLock = new StampedLock();

    static void both(Work first, Work second) throws Exception {
        Thread other = new Thread(() -> {
            try { first.run(); } catch (Exception e) { throw new AssertionError(e); }
        });
        other.start();
        second.run();
        other.join();
    }

    static void twice(Work work) throws Exception { both(work, work); }

    static <T> void share(T shared, Consumer<T> use) throws Exception { twice(() -> use.accept(shared)); }

    static VarHandle handle(String name) throws Exception {
        return MethodHandles.lookup().unreflectVarHandle(field(name));
    }

    static Field field(String name) throws Exception { return Races.class.getDeclaredField(name); }

    void locked(Work work) throws Exception { synchronized (this) { work.run(); } }

    void move() {
        long stamp = lock.writeLock();
        x++;
        y++;
        lock.unlockWrite(stamp);
    }

    int lockedGap() {
        long stamp = lock.readLock();
        try { return x - y; } finally { lock.unlockRead(stamp); }
    }

    int gap() {
        long stamp = lock.tryOptimisticRead();
        int gap = x - y;
        return lock.validate(stamp) ? gap : lockedGap();
    }

    int gapByRetrying() {
        for (;;) {
            long stamp = lock.tryOptimisticRead();
            if (stamp == 0) continue;
            int gap = x - y;
            if (lock.validate(stamp)) return gap;
        }
    }

    int gapInSteps() {
        long stamp = lock.tryOptimisticRead();
        int first = x;
        if (!lock.validate(stamp)) return lockedGap();
        int second = y;
        return lock.validate(stamp) ? first - second : lockedGap();
    }

    int gapUnlessOdd() {
        long stamp = lock.tryOptimisticRead();
        int gap = x - y;
        return gap == 0 && lock.validate(stamp) ? gap : lockedGap();
    }

    Reading reading() { return new Reading(lock.tryOptimisticRead(), x - y); }

    int gapByCaller() {
        Reading reading = reading();
        return lock.validate(reading.stamp()) ? reading.value() : lockedGap();
    }

    void moveFromZero() {
        long stamp = lock.tryOptimisticRead();
        int seen = x;
        if ((stamp = lock.tryConvertToWriteLock(stamp)) != 0) {
            x = y = seen + 1;
            lock.unlockWrite(stamp);
        }
    }

    int torn() {
        long stamp = lock.tryOptimisticRead();
        int gap = x - y;
        lock.validate(stamp);
        return gap;
    }

    int unvalidated() {
        lock.tryOptimisticRead();
        return x;
    }

    int leavesEarly() {
        long stamp = lock.tryOptimisticRead();
        if (x == 1) return 1;
        return lock.validate(stamp) ? 0 : lockedGap();
    }

    int readsLate() { return lock.validate(lock.tryOptimisticRead()) ? x : 0; }

    int validatesAnother() {
        long stamp = lock.tryOptimisticRead();
        int seen = x;
        return otherLock.validate(stamp) ? seen : 0;
    }

    void writesOptimistically() {
        long stamp = lock.tryOptimisticRead();
        x = 5;
        lock.validate(stamp);
    }

    void readsForEver() {
        lock.tryOptimisticRead();
        while (true) flag = x;
    }

    void gapIsZero(IntSupplier gap) throws Exception {
        both(this::move, () -> { assert gap.getAsInt() == 0; });
    }

    public static void main(String[] args) throws Exception {
        Races it = new Races();
        VarHandle x = handle("x"), flag = handle("flag"), cell = MethodHandles.arrayElementVarHandle(int[].class);
        var updater = AtomicIntegerFieldUpdater.newUpdater(Races.class, "guarded");
        Field theUnsafe = Unsafe.class.getDeclaredField("theUnsafe");
        theUnsafe.setAccessible(true);
        Unsafe unsafe = (Unsafe) theUnsafe.get(null);
        long xAt = unsafe.objectFieldOffset(field("x")), guardedAt = unsafe.objectFieldOffset(field("guarded"));
        it.locked(() -> it.held = ""); // a pass must exercise some guard
        List<Integer> two = List.of(1, 2);
        switch (args[0]) {
            case "plain-write" -> both(() -> it.x = 1, () -> x.getVolatile(it)); // race
            case "plain-read" -> both(() -> it.y = it.x, () -> x.compareAndSet(it, 0, 1)); // race
            case "one-lock" -> both(() -> it.y = it.x, () -> it.locked(() -> x.setVolatile(it, 1))); // race
            case "element" -> both(() -> it.cells[1] = 1, () -> cell.getAndAdd(it.cells, 1, 1)); // race
            case "unsafe" -> both(() -> it.x = 1, () -> unsafe.getIntVolatile(it, xAt)); // race
            case "plain-mode" -> both(() -> it.flag = 1, () -> it.y = (int) flag.get(it)); // race
            case "plain-atomic" -> { var n = new AtomicInteger(); both(n::getPlain, n::incrementAndGet); } // race
            case "plain-atomic-set" -> { var n = new AtomicLong(); both(() -> n.setPlain(1), n::get); } // race
            case "plain-atomic-array" -> { var n = new AtomicIntegerArray(1); both(() -> n.getPlain(0), () -> n.set(0, 1)); } // race
            case "other-element" -> both(() -> it.cells[0] = 1, () -> cell.getAndAdd(it.cells, 1, 1)); // verified
            case "failed-update" -> both(() -> it.y = it.x, () -> x.compareAndSet(it, 7, 1)); // verified
            case "all-volatile" -> twice(() -> x.getAndAdd(it, 1)); // verified
            case "both-locked" -> both(() -> it.locked(() -> it.x++), () -> it.locked(() -> x.setVolatile(it, 1))); // verified
            case "handed-over" -> both(() -> { it.x = 1; it.flag = 1; }, () -> { if (it.flag == 1) x.getAndAdd(it, 1); }); // verified
            case "plain-mode-first" -> { flag.set(it, 1); twice(() -> it.flag = 2); flag.get(it); } // verified

            case "copy-iterator" -> share(new CopyOnWriteArrayList<>(two).iterator(), Iterator::next); // race
            case "map-iterator" -> share(new ConcurrentHashMap<>(Map.of(1, 1, 2, 2)).keySet().iterator(), Iterator::next); // race
            case "queue-iterator" -> share(new ConcurrentLinkedQueue<>(two).iterator(), Iterator::next); // race
            case "array-iterator" -> share(new ArrayBlockingQueue<>(2, false, two).iterator(), Iterator::next); // race
            case "transfer-iterator" -> share(new LinkedTransferQueue<>(two).iterator(), Iterator::next); // race
            case "vector-iterator" -> share(new Vector<>(two).iterator(), i -> { if (i.hasNext()) i.next(); }); // race
            case "enumeration" -> share(new Hashtable<>(Map.of(1, 1, 2, 2)).keys(), Enumeration::hasMoreElements); // race
            case "spliterator" -> share(new ConcurrentSkipListSet<>(two).spliterator(), s -> s.tryAdvance(n -> {})); // race
            case "locked-iterator" -> share(new ConcurrentLinkedQueue<>(two).iterator(), i -> { synchronized (i) { i.next(); } }); // verified
            case "own-iterators" -> share(new ArrayBlockingQueue<>(2, false, two), q -> { for (int n : q) q.poll(); }); // verified
            case "vector-loop" -> { var all = new Vector<>(two); both(() -> all.set(0, 3), () -> { for (int n : all) it.x += n; }); } // verified

            case "coin" -> share(new SplittableRandom(), SplittableRandom::nextBoolean); // race
            case "split" -> share(new SplittableRandom(), SplittableRandom::split); // race
            case "jitter" -> { var random = new SplittableRandom(); twice(() -> Thread.sleep(random.nextInt(100))); } // race
            case "locked-generator" -> share(new SplittableRandom(), r -> { synchronized (r) { r.nextInt(2); } }); // verified
            case "safe-generator" -> share(new Random(), r -> r.nextInt(2)); // verified

            case "guard-on-update" -> updater.incrementAndGet(it); // lock-discipline
            case "guard-on-read" -> handle("held").get(it); // lock-discipline
            case "guard-on-static" -> handle("total").setVolatile(1); // lock-discipline
            case "guard-on-unsafe" -> unsafe.compareAndSwapInt(it, guardedAt, 0, 1); // lock-discipline
            case "guard-on-reflection" -> field("held").set(it, ""); // lock-discipline
            case "guards-held" -> it.locked(() -> { updater.set(it, 1); unsafe.putInt(it, guardedAt, 2); field("held").get(it); assert it.guarded == 2; }); // verified
            case "class-held" -> { synchronized (Races.class) { handle("total").set(1); field("total").get(null); } } // verified

            case "optimistic" -> it.gapIsZero(it::gap); // verified
            case "retrying" -> it.gapIsZero(it::gapByRetrying); // verified
            case "in-steps" -> it.gapIsZero(it::gapInSteps); // verified
            case "falls-back" -> it.gapIsZero(it::gapUnlessOdd); // verified
            case "caller-validates" -> it.gapIsZero(it::gapByCaller); // verified
            case "converts" -> twice(it::moveFromZero); // verified
            case "torn" -> it.gapIsZero(it::torn); // assertion
            case "unvalidated" -> both(it::move, it::unvalidated); // race
            case "locks-later" -> both(it::move, () -> { it.unvalidated(); it.move(); }); // race
            case "validates-later" -> both(it::move, () -> { it.unvalidated(); it.gap(); }); // race
            case "leaves-early" -> both(it::move, it::leavesEarly); // race
            case "reads-late" -> both(it::move, it::readsLate); // race
            case "another-lock" -> both(it::move, it::validatesAnother); // race
            case "writes" -> both(it::move, it::writesOptimistically); // race
            case "for-ever" -> { Thread reader = new Thread(it::readsForEver); reader.setDaemon(true); reader.start(); it.move(); } // race
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}
