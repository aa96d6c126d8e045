import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.function.IntSupplier;

/** One scenario for each thing that a listing must say about classes. */
public class Tour {
    @Retention(RetentionPolicy.RUNTIME)
    @interface Note {
        String text() default "none";
        double[] weights() default {0.5};
        Class<?> of() default int[].class;
        Colour colour();
    }

    enum Colour { RED, GREEN { @Override public String toString() { return "gr\u00fcn`\"\n"; } } }

    @Note(colour = Colour.GREEN)
    record Point(int x, long y) {}

    interface Source {
        //@ ensures \result > 0;
        int next();
    }

    interface Sized {
        //@ model instance int weight;

        //@ ensures \result == weight;
        int size();
    }

    static class Plain {
        public int next() { return 0; }
    }

    static class Bound extends Plain implements Source {}

    static class Bag extends ArrayList<String> implements Sized {
        //@ represents weight = 1;
    }

    static class Few extends ArrayList<String> {
        //@ invariant size() < 2;
    }

    static class Base {
        int level = 1;

        void lower() { level--; }
    }

    static class Positive extends Base {
        //@ invariant level > 0;
    }

    static class Broken {
        //@ invariant false;
    }

    static class Late {
        static int value = 7;
        static final float RATIO = 0.1f;
        //@ static invariant value == 7;
    }

    class Inner {
        int peek() { return plain; }
    }

    static final AtomicIntegerFieldUpdater<Tour> HITS =
        AtomicIntegerFieldUpdater.newUpdater(Tour.class, "hits");
    final Object lock = new Object();
    volatile int hits;
    int plain;
    int guarded;
    //@ monitors_for guarded = lock;
    //@ ghost int calls;

    //@ assignable calls;
    //@ ensures calls == \old(calls) + (1 >> 0) && calls >>> 1 == 0;
    void count() {
        //@ set calls = calls + 1;
    }

    static void both(Runnable work) throws InterruptedException {
        Thread other = new Thread(work);
        other.start();
        work.run();
        other.join();
    }

    static void language(Tour tour) {
        int[][] grid = new int[2][3];
        IntSupplier from = tour.new Inner()::peek;
        double nan = 0.0 / grid[1][2], in = Double.NEGATIVE_INFINITY;
        System.out.println(new Point(from.getAsInt(), 1L << 40) + " " + Colour.valueOf("GREEN"));
        System.out.println(nan + " " + in + " " + -0.0f + " " + Late.value);
        System.out.println(new String("literal").intern() == "literal");
    }

    static void reflection() throws ReflectiveOperationException {
        Note note = Point.class.getAnnotation(Note.class);
        System.out.println(note.text() + note.weights()[0] + note.of() + note.colour());
        System.out.println(Point.class.getRecordComponents()[1].getName());
        System.out.println(Inner.class.getSimpleName() + Inner.class.getDeclaringClass());
        System.out.println(Late.class.getDeclaredField("RATIO").get(null));
        System.out.println(Tour.class.getDeclaredFields().length);
    }

    static void atomics(Tour tour) throws Exception {
        VarHandle handle = MethodHandles.lookup().findVarHandle(Tour.class, "hits", int.class);
        both(() -> handle.getAndAdd(tour, HITS.incrementAndGet(tour)));
        assert tour.hits == 5 : "hits are " + tour.hits;
    }

    static void proxy() {
        Class<?>[] types = {Source.class};
        ClassLoader loader = Tour.class.getClassLoader();
        ((Source) Proxy.newProxyInstance(loader, types, (self, method, args) -> 0)).next();
    }

    public static void main(String[] args) throws Exception {
        Tour tour = new Tour();
        switch (args[0]) {
            case "language" -> { tour.count(); language(tour); }
            case "reflection" -> { tour.count(); reflection(); }
            case "atomics" -> atomics(tour);
            case "race" -> both(() -> tour.plain++);
            case "ghost" -> { tour.count(); tour.count(); }
            case "guard" -> tour.guarded++;
            case "lambda" -> ((Source) () -> 0).next();
            case "inherited" -> new Bound().next();
            case "model" -> ((Sized) new Bag()).size();
            case "library" -> { Few few = new Few(); few.add("a"); few.add("b"); }
            case "subclass" -> new Positive().lower();
            case "constructor" -> Broken.class.getDeclaredConstructor().newInstance();
            case "proxy" -> proxy();
            default -> throw new IllegalArgumentException();
        }
    }
}
