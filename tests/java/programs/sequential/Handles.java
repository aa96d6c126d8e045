import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import java.nio.ByteOrder;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import sun.misc.Unsafe;

/** VarHandle and Unsafe, and the atomics and collections that are built on them. */
public class Handles {
    boolean flag;
    byte small;
    char letter;
    volatile int number;
    volatile long wide;
    float single;
    double real;
    volatile String text;
    final int fixed = Integer.parseInt("7");
    static long total;

    static class Late {
        static int value = 3;

        static {
            show("Late is initialised");
        }
    }

    record Crowded(int number) implements Comparable<Crowded> {
        @Override
        public int hashCode() {
            return 0;
        }

        @Override
        public int compareTo(Crowded other) {
            return number - other.number;
        }
    }

    interface Attempt {
        void run() throws Exception;
    }

    static void show(Object... values) {
        System.out.println(Arrays.toString(values));
    }

    static void fails(Attempt attempt) {
        try {
            attempt.run();
            show("no exception");
        } catch (Exception e) {
            show(e.getClass().getName());
        }
    }

    static VarHandle field(String name, Class<?> type) throws Exception {
        return MethodHandles.lookup().findVarHandle(Handles.class, name, type);
    }

    static void fields() throws Exception {
        Handles h = new Handles();
        VarHandle flag = field("flag", boolean.class), small = field("small", byte.class);
        VarHandle letter = field("letter", char.class), number = field("number", int.class);
        VarHandle wide = field("wide", long.class), single = field("single", float.class);
        VarHandle real = field("real", double.class), text = field("text", String.class);
        show(flag.compareAndSet(h, false, true), (boolean) flag.getAndBitwiseXor(h, true), h.flag);
        show((byte) small.getAndAdd(h, (byte) 127), small.getAndAdd(h, (byte) 2), h.small);
        show((int) letter.getAndAdd(h, (char) 65535), (int) letter.getVolatile(h));
        number.setVolatile(h, -6);
        show((int) number.getAndBitwiseAnd(h, 15), (long) number.getAndBitwiseOr(h, 1), h.number);
        show((int) number.compareAndExchange(h, 0, 1), number.compareAndExchange(h, 11, 1), h.number);
        show(wide.compareAndSet(h, 0, -1), wide.compareAndSet(h, -1, 1L << 40), (double) wide.getVolatile(h));
        wide.getAndAdd(h, 1);
        wide.setVolatile(h, Integer.valueOf((int) (h.wide >> 38)));
        h.single = h.wide * -0.5f;
        show(single.compareAndSet(h, -2f, -3f), (float) single.getAndAdd(h, 1.5f), h.single);
        show(real.compareAndSet(h, -0.0, 1.0), real.getAndAdd(h, 2), real.getAndSet(h, 1f), h.real);
        show(text.compareAndSet(h, null, "a"), text.compareAndSet(h, null, "b"));
        show((String) text.getAndSet(h, "c"), text.compareAndExchange(h, "c", "d"), text.getVolatile(h));
        show(text.varType(), text.coordinateTypes(), text);
        fails(() -> text.setVolatile(h, new Object()));
        fails(() -> text.getVolatile(null));
        fails(() -> text.getVolatile("not a Handles"));
        fails(() -> text.get());
        fails(() -> text.getAndAdd(h, "x"));
        fails(() -> real.getAndBitwiseOr(h, 1.0));
        fails(() -> number.setVolatile(h, (Integer) null));
        fails(() -> field("fixed", int.class).set(h, 1));
        fails(() -> field("number", long.class));
        fails(() -> field("total", long.class));
        fails(() -> MethodHandles.lookup().findVarHandle(ArrayList.class, "size", int.class));
    }

    static void staticsAndElements() throws Exception {
        VarHandle sum = MethodHandles.lookup().findStaticVarHandle(Handles.class, "total", long.class);
        show((long) sum.getAndAdd(5L), sum.compareAndSet(5L, 6L), total);
        VarHandle late = MethodHandles.lookup().findStaticVarHandle(Late.class, "value", int.class);
        show("found");
        show((int) late.get());
        VarHandle ints = MethodHandles.arrayElementVarHandle(int[].class);
        VarHandle objects = MethodHandles.arrayElementVarHandle(Object[].class);
        int[] numbers = {1, 2};
        String[] words = {"a", null};
        show(ints.getAndAdd(numbers, 1, 5), numbers[1], objects.compareAndSet(words, 1, null, "b"));
        fails(() -> ints.getVolatile(numbers, 2));
        fails(() -> objects.setVolatile(words, 0, 1));
        byte[] bytes = new byte[9];
        MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN).set(bytes, 1, -259L);
        VarHandle shorts = MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.LITTLE_ENDIAN);
        show(Arrays.toString(bytes), (short) shorts.get(bytes, 7));
    }

    static void unsafe() throws Exception {
        Field instance = Unsafe.class.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        Unsafe unsafe = (Unsafe) instance.get(null);
        Handles h = new Handles();
        long number = unsafe.objectFieldOffset(Handles.class.getDeclaredField("number"));
        long text = unsafe.objectFieldOffset(Handles.class.getDeclaredField("text"));
        long single = unsafe.objectFieldOffset(Handles.class.getDeclaredField("single"));
        show(unsafe.compareAndSwapInt(h, number, 0, -4), unsafe.getAndAddInt(h, number, 9), h.number);
        show(unsafe.getAndSetObject(h, text, "a"), unsafe.compareAndSwapObject(h, text, null, "b"));
        unsafe.putFloat(h, single, -1.5f);
        unsafe.fullFence();
        show(unsafe.getObjectVolatile(h, text), unsafe.getFloatVolatile(h, single), h.single);
        Field field = Handles.class.getDeclaredField("total");
        unsafe.getAndAddLong(unsafe.staticFieldBase(field), unsafe.staticFieldOffset(field), 1L << 40);
        long[] longs = new long[3];
        long last = unsafe.arrayBaseOffset(long[].class) + 2L * unsafe.arrayIndexScale(long[].class);
        unsafe.putLongVolatile(longs, last, total);
        Object[] objects = {"a", "b"};
        long second = Unsafe.ARRAY_OBJECT_BASE_OFFSET + Unsafe.ARRAY_OBJECT_INDEX_SCALE;
        byte[] bytes = {1, 2, 3, 4, -5};
        show(longs[2], unsafe.getObject(objects, second));
        show(unsafe.getInt(bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET + 1L));
        fails(Unsafe::getUnsafe);
    }

    static void atomics() {
        Handles h = new Handles();
        var number = AtomicIntegerFieldUpdater.newUpdater(Handles.class, "number");
        var wide = AtomicLongFieldUpdater.newUpdater(Handles.class, "wide");
        var text = AtomicReferenceFieldUpdater.newUpdater(Handles.class, String.class, "text");
        show(number.decrementAndGet(h), number.getAndSet(h, 4), number.updateAndGet(h, x -> x * x));
        show(wide.addAndGet(h, 1L << 40), wide.compareAndSet(h, 0, 1), wide.getAndIncrement(h), h.wide);
        show(text.compareAndSet(h, null, "a"), text.accumulateAndGet(h, "b", String::concat), h.text);
        fails(() -> number.get(null));
        fails(() -> AtomicIntegerFieldUpdater.newUpdater(Handles.class, "wide"));
        fails(() -> AtomicIntegerFieldUpdater.newUpdater(Handles.class, "fixed"));
        fails(() -> AtomicIntegerFieldUpdater.newUpdater(Handles.class, "absent"));
        fails(() -> AtomicReferenceFieldUpdater.newUpdater(Handles.class, Object.class, "text"));

        var ints = new AtomicIntegerArray(new int[] {1, 2});
        var longs = new AtomicLongArray(2);
        var words = new AtomicReferenceArray<>(new String[] {"a", null});
        show(ints.incrementAndGet(1), longs.updateAndGet(0, x -> x - 7), words.getAndSet(1, "b"));
        show(ints, longs, words);
        fails(() -> ints.get(2));

        var stamped = new AtomicStampedReference<>("a", 1);
        var marked = new AtomicMarkableReference<>("a", false);
        int[] stamp = {0};
        show(stamped.compareAndSet("a", "b", 0, 2), stamped.compareAndSet("a", "b", 1, 2));
        show(stamped.attemptStamp("a", 3), stamped.attemptStamp("b", 4), stamped.get(stamp), stamp[0]);
        show(marked.attemptMark("a", true), marked.compareAndSet("a", "b", false, false), marked.isMarked());

        var adder = new LongAdder();
        var reals = new DoubleAdder();
        var digits = new LongAccumulator((sum, digit) -> sum * 10 + digit, 9);
        var least = new DoubleAccumulator(Math::min, 2.5);
        for (int i = 1; i <= 3; i++) {
            adder.add(i);
            reals.add(i / 10.0);
            digits.accumulate(i);
            least.accumulate(i);
        }
        show(adder.sumThenReset(), adder, reals, reals.intValue(), digits.getThenReset(), digits, least);
    }

    static void collections() {
        for (ConcurrentMap<Integer, String> map : List.<ConcurrentMap<Integer, String>>of(
                new ConcurrentHashMap<>(), new ConcurrentSkipListMap<>())) {
            for (int i = 0; i < 30; i++) {
                map.merge(i % 20 * 64, "v" + i, String::concat);
            }
            map.keySet().removeIf(key -> key % 3 == 0);
            show(map.putIfAbsent(64, "x"), map.computeIfAbsent(1, key -> "y"), map.size(), map);
        }
        Set<Crowded> crowd = ConcurrentHashMap.newKeySet();
        for (int i = 0; i < 14; i++) {
            crowd.add(new Crowded(i % 12));
        }
        show(crowd.remove(new Crowded(5)), crowd.contains(new Crowded(11)), crowd.size());
        Queue<Integer> queue = new ConcurrentLinkedQueue<>(List.of(1, 2, 3));
        Deque<Integer> deque = new ConcurrentLinkedDeque<>(queue);
        deque.push(0);
        show(queue.poll(), queue.offer(4), queue.remove(3), queue, deque.pollLast(), deque);
        show(new ConcurrentSkipListSet<>(deque).descendingSet(), new CopyOnWriteArraySet<>(deque));
    }

    public static void main(String[] arguments) throws Exception {
        switch (arguments[0]) {
            case "fields" -> fields();
            case "statics-and-elements" -> staticsAndElements();
            case "unsafe" -> unsafe();
            case "atomics" -> atomics();
            case "collections" -> collections();
            default -> throw new IllegalArgumentException(arguments[0]);
        }
    }
}
