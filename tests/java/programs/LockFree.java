import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import sun.misc.Unsafe;

/** VarHandle, Unsafe, the atomic classes and the concurrent collections, under two threads. */
public class LockFree {
    static int total;
    int plain;
    volatile int shared;

    static VarHandle handle(String name) throws Exception {
        return MethodHandles.lookup().findVarHandle(LockFree.class, name, int.class);
    }

    static Unsafe unsafe() throws Exception {
        Field instance = Unsafe.class.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        return (Unsafe) instance.get(null);
    }

    static long offset(String name) throws Exception {
        return unsafe().objectFieldOffset(LockFree.class.getDeclaredField(name));
    }

    /** Prints what the two tasks gave, and then the third, which runs after them. */
    static void both(Callable<?> first, Callable<?> second, Callable<?> last) throws Exception {
        Object[] results = new Object[1];
        Thread other = new Thread(() -> {
            try {
                results[0] = first.call();
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        });
        other.start();
        Object own = second.call();
        other.join();
        System.out.print(results[0] + " " + own + " " + last.call());
    }

    static void twice(Callable<?> task, Callable<?> last) throws Exception {
        both(task, task, last);
    }

    static Callable<?> just(Runnable action) {
        return () -> {
            action.run();
            return "-";
        };
    }

    public static void main(String[] args) throws Exception {
        LockFree it = new LockFree();
        VarHandle plain = handle("plain");
        VarHandle shared = handle("shared");
        Unsafe unsafe = unsafe();
        long offset = offset("plain");
        switch (args[0]) {
            case "add" -> twice(() -> (int) plain.getAndAdd(it, 1), () -> it.plain);
            case "lost-update" -> twice(
                    just(() -> plain.setVolatile(it, (int) plain.getVolatile(it) + 1)),
                    () -> it.plain);
            case "static" -> {
                VarHandle sum = MethodHandles.lookup()
                        .findStaticVarHandle(LockFree.class, "total", int.class);
                twice(() -> sum.compareAndSet(0, 1), () -> total);
            }
            case "weak-cas" -> twice(() -> plain.weakCompareAndSet(it, 0, 1), () -> it.plain);
            case "unsafe-cas" -> twice(
                    () -> unsafe.compareAndSwapInt(it, offset, 0, 1), () -> it.plain);
            case "elements" -> {
                var array = new AtomicIntegerArray(1);
                twice(() -> array.updateAndGet(0, x -> x + 1), () -> array);
            }
            case "weak-element" -> {
                var array = new AtomicIntegerArray(1);
                both(() -> array.weakCompareAndSetVolatile(0, 0, 1), () -> "-", () -> array);
            }
            case "stamped" -> {
                var pair = new AtomicStampedReference<>("a", 0);
                int[] stamp = {0};
                both(() -> pair.compareAndSet("a", "b", 0, 1), () -> pair.get(stamp) + stamp[0],
                        pair::getStamp);
            }
            case "torn-sum" -> {
                var adder = new LongAdder();
                both(just(() -> { adder.add(1); adder.add(2); }), adder::sum, adder::sum);
            }
            case "drained-sum" -> {
                var adder = new LongAdder();
                both(just(adder::increment), adder::sumThenReset, adder::sum);
            }
            case "maximum" -> {
                var most = new LongAccumulator(Math::max, 0);
                both(just(() -> most.accumulate(3)), just(() -> most.accumulate(5)), most::get);
            }
            case "hash-map" -> {
                var map = new ConcurrentHashMap<Integer, Integer>(1);
                both(() -> map.put(1, 1), () -> map.putIfAbsent(1, 2), () -> map + "" + map.size());
            }
            case "resize" -> {
                var map = new ConcurrentHashMap<Integer, Integer>(1);
                map.put(0, 0);
                both(() -> map.put(1, 1), () -> map.put(2, 2), () -> map + "" + map.size());
            }
            case "skip-list" -> {
                var set = new ConcurrentSkipListSet<>(List.of(2));
                both(() -> set.add(1), set::pollFirst, () -> set + "" + set.size());
            }
            case "deque" -> {
                var deque = new ConcurrentLinkedDeque<>(List.of(1));
                both(deque::pollFirst, deque::pollLast, deque::size);
            }
            case "copy-on-write" -> {
                var set = new CopyOnWriteArraySet<Integer>();
                twice(() -> set.add(1), () -> set);
            }
            case "plain-handle" -> twice(just(() -> plain.set(it, 1)), () -> "");
            case "plain-unsafe" -> twice(just(() -> unsafe.putInt(it, offset, 1)), () -> "");
            case "plain-on-volatile" -> twice(just(() -> shared.set(it, 1)), () -> "");
            case "release" -> plain.setRelease(it, 1);
            case "ordered" -> unsafe.putOrderedInt(it, offset, 1);
            case "lazy-element" -> new AtomicLongArray(1).lazySet(0, 1);
            case "lazy-updater" ->
                    AtomicIntegerFieldUpdater.newUpdater(LockFree.class, "shared").lazySet(it, 1);
            case "address" -> unsafe.getInt(8L);
            case "mistyped" -> unsafe.getLong(it, offset);
            case "past-the-end" -> unsafe.getInt(new int[1], Unsafe.ARRAY_INT_BASE_OFFSET + 4L);
            case "exact" -> plain.withInvokeExactBehavior();
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}
