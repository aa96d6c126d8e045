import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.*;
import java.util.concurrent.*;

/** VarHandle, and the collections that are built on it and on Unsafe. */
public class Handles {
    boolean flag;
    byte small;
    char letter;
    volatile int number;
    long wide;
    float single;
    double real;
    String text;
    final int fixed = Integer.parseInt("7");
    static long total;

    static class Late {
        static int value = 3;

        static {
            show("Late is initialised");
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
        show(wide.compareAndSet(h, 0, -1), wide.compareAndSet(h, -1, 1L << 40), (double) wide.get(h));
        wide.getAndAdd(h, 1);
        wide.set(h, Integer.valueOf((int) (h.wide >> 38)));
        h.single = h.wide * -0.5f;
        show(single.compareAndSet(h, -2f, -3f), (float) single.getAndAdd(h, 1.5f), h.single);
        show(real.compareAndSet(h, -0.0, 1.0), real.getAndAdd(h, 2), real.getAndSet(h, 1f), h.real);
        show(text.compareAndSet(h, null, "a"), text.compareAndSet(h, null, "b"));
        show((String) text.getAndSet(h, "c"), text.compareAndExchange(h, "c", "d"), text.get(h));
        show(text.varType(), text.coordinateTypes(), text);
        fails(() -> text.set(h, new Object()));
        fails(() -> text.get(null));
        fails(() -> text.get("not a Handles"));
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

    static void collections() {
        for (ConcurrentMap<Integer, String> map : List.<ConcurrentMap<Integer, String>>of(
                new ConcurrentHashMap<>(), new ConcurrentSkipListMap<>())) {
            for (int i = 0; i < 30; i++) {
                map.merge(i % 20 * 64, "v" + i, String::concat);
            }
            map.keySet().removeIf(key -> key % 3 == 0);
            show(map.putIfAbsent(64, "x"), map.computeIfAbsent(1, key -> "y"), map.size(), map);
        }
        Queue<Integer> queue = new ConcurrentLinkedQueue<>(List.of(1, 2, 3));
        Deque<Integer> deque = new ConcurrentLinkedDeque<>(queue);
        deque.push(0);
        show(queue.poll(), queue.offer(4), queue.remove(3), queue, deque.pollLast(), deque);
        show(new ConcurrentSkipListSet<>(deque).descendingSet(), new CopyOnWriteArraySet<>(deque));
    }

    public static void main(String[] arguments) throws Exception {
        fields();
        staticsAndElements();
        collections();
    }
}
