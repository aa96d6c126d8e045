import java.lang.invoke.*;
import java.lang.reflect.*;
import java.net.URL;
import java.util.*;
import java.util.concurrent.atomic.AtomicInteger;

/** Reflection from two threads, and what it refuses. Each comment gives the violation or the refusal. */
public class SharedReflection {
    interface Work {
        void run() throws Throwable;
    }

    static class Cell {
        final Object fixed = new Object();
        volatile int count;
        int plain;
        List<? extends Comparable<?>> items;
    }

    static void together(Work one, Work other) throws Throwable {
        Thread thread = new Thread(() -> {
            try {
                one.run();
            } catch (Throwable thrown) {
                throw new IllegalStateException(thrown);
            }
        });
        thread.start();
        other.run();
        thread.join();
    }

    static void changeFinal(Cell cell) throws Throwable {
        Field field = Cell.class.getDeclaredField("fixed");
        field.setAccessible(true);
        together(() -> field.set(cell, "changed"), () -> {
            assert cell.fixed == cell.fixed;
        });
    }

    static void increment(Cell cell, String field) throws Throwable {
        MethodHandle get = MethodHandles.lookup().findGetter(Cell.class, field, int.class);
        MethodHandle set = MethodHandles.lookup().findSetter(Cell.class, field, int.class);
        Work work = () -> {
            set.invokeExact(cell, (int) get.invokeExact(cell) + 1);
        };
        together(work, work);
        assert cell.count + cell.plain == 2 || field.equals("plain");
    }

    static void classValue(boolean mustComputeOnce) throws Throwable {
        AtomicInteger calls = new AtomicInteger();
        ClassValue<Integer> values = new ClassValue<>() {
            @Override
            protected Integer computeValue(Class<?> type) {
                return calls.incrementAndGet();
            }
        };
        int[] seen = new int[2];
        together(() -> seen[0] = values.get(Cell.class), () -> seen[1] = values.get(Cell.class));
        assert seen[0] == seen[1] && (calls.get() == 1 || !mustComputeOnce);
    }

    static void shareType() throws Throwable {
        Type type = Cell.class.getDeclaredField("items").getGenericType();
        together(type::getTypeName, type::hashCode);
    }

    static class Defining extends ClassLoader {
        void define() {
            defineClass(null, new byte[0], 0, 0);
        }
    }

    public static void main(String[] args) throws Throwable {
        switch (args[0]) {
            case "final-field" -> changeFinal(new Cell()); // assertion
            case "lost-update" -> increment(new Cell(), "count"); // assertion
            case "plain-field" -> increment(new Cell(), "plain"); // race
            case "one-value" -> classValue(false); // verified
            case "two-computations" -> classValue(true); // assertion
            case "shared-type" -> shareType(); // verified
            case "other-file" -> new URL("file:/absent").openStream(); // no resource of the class path
            case "define-class" -> new Defining().define(); // defineClass
            case "jdk-service" -> ServiceLoader.load(java.nio.file.spi.FileSystemProvider.class); // own providers
        }
    }
}
