import java.io.*;
import java.lang.ref.*;
import java.security.*;
import java.time.*;
import java.util.*;
import java.util.function.DoubleUnaryOperator;
import java.util.logging.*;

/** The parts of the environment that are the same on every machine. */
public class Environment {
    static void show(Object... values) {
        System.out.println(Arrays.toString(values));
    }

    static void mathBits() {
        List<DoubleUnaryOperator> functions = List.of(
                Math::sin, Math::cos, Math::tan, Math::asin, Math::acos, Math::atan, Math::sinh,
                Math::cosh, Math::tanh, Math::log, Math::log10, Math::log1p, Math::exp, Math::expm1,
                Math::cbrt, Math::sqrt, x -> Math.pow(1.7, x), x -> Math.atan2(x, 3),
                x -> Math.hypot(x, 3), x -> Math.IEEEremainder(x, 0.3), StrictMath::sin,
                StrictMath::cos, StrictMath::tan, StrictMath::log, StrictMath::log10,
                StrictMath::exp, StrictMath::cbrt, StrictMath::sinh, StrictMath::tanh,
                x -> StrictMath.pow(1.7, x));
        for (DoubleUnaryOperator function : functions) {
            long digest = 0;
            for (int i = -20; i < 130; i++) {
                digest = digest * 31 + Double.doubleToLongBits(function.applyAsDouble(i / 21.0));
            }
            show(digest);
        }
    }

    static void seeded() {
        Random random = new Random(5);
        show(random.nextInt(3), random.nextInt(2, 9), random.nextLong(4), random.nextBoolean());
        show(random.nextGaussian(), random.nextDouble(), random.ints(3, 0, 5).sum());
        SplittableRandom splittable = new SplittableRandom(5);
        show(splittable.nextInt(3), splittable.nextBoolean(), splittable.split().nextLong(2, 9));
        show(new UUID(0x0123456789abcdefL, -2), new UUID(0, 1));
    }

    static void time() {
        Instant instant = Instant.ofEpochMilli(1_700_000_000_123L);
        Duration duration = Duration.ofMinutes(90).plusMillis(5);
        show(duration, duration.toNanos(), instant.plus(duration), Date.from(instant).getTime());
        show(LocalDateTime.now(Clock.fixed(instant, ZoneOffset.UTC)), instant.atZone(ZoneId.of("UTC")));
        show(Instant.parse("2020-02-29T10:15:30Z").getEpochSecond(), LocalDate.of(2020, 2, 29));
    }

    static void properties() {
        show(System.getProperty("absent"), System.getProperty("absent", "fallback"));
        show(Integer.getInteger("absent", 4), Boolean.getBoolean("absent"), System.getenv("ABSENT"));
        show(System.setProperty("size", "12"), Integer.getInteger("size"));
        show(System.clearProperty("size"), Long.getLong("size"));
        show(System.getProperty("java.version"), System.getProperty("java.specification.version"));
        show(Runtime.version().feature(), System.getProperty("user.home") != null);
    }

    @SuppressWarnings("removal")
    static void privileged() {
        show(System.getSecurityManager(), AccessController.doPrivileged((PrivilegedAction<?>) () -> 1));
        try {
            AccessController.doPrivileged((PrivilegedExceptionAction<?>) () -> {
                throw new IOException("inner");
            }, AccessController.getContext());
        } catch (PrivilegedActionException e) {
            show(e.getException().getMessage());
        }
    }

    static void references() {
        ReferenceQueue<String> queue = new ReferenceQueue<>();
        Reference<String> weak = new WeakReference<>("weak", queue);
        Reference<String> phantom = new PhantomReference<>("phantom", queue);
        Reference<String> soft = new SoftReference<>("soft");
        show(weak.get(), soft.get(), phantom.get(), phantom.refersTo("phantom"), queue.poll());
        soft.clear();
        show(soft.get(), soft.enqueue(), weak.enqueue(), weak.enqueue(), phantom.enqueue());
        show(weak.get(), queue.poll() == phantom, queue.poll() == weak, queue.poll());
        Map<String, Integer> map = new WeakHashMap<>();
        map.put("key", 1);
        show(map, map.remove("key"), map.size());
    }

    static void printWriter() {
        PrintWriter out = new PrintWriter(System.out, true);
        out.print(1);
        out.printf(" %s%n", "two");
        out.println(new char[] {'3'});
    }

    static void logLevels() {
        Logger parent = Logger.getLogger("a");
        Logger child = Logger.getLogger("a.b.c");
        show(child == Logger.getLogger("a.b.c"), child.getLevel(), child.isLoggable(Level.CONFIG));
        parent.setLevel(Level.parse("FINE"));
        show(child.isLoggable(Level.FINE), child.isLoggable(Level.FINER), parent.getLevel());
        show(System.getLogger("a.b").isLoggable(System.Logger.Level.DEBUG));
        child.setLevel(Level.OFF);
        show(child.isLoggable(Level.OFF), Logger.getAnonymousLogger().isLoggable(Level.FINE));
    }

    public static void main(String[] args) {
        switch (args[0]) {
            case "math-bits" -> mathBits();
            case "seeded" -> seeded();
            case "time" -> time();
            case "properties" -> properties();
            case "privileged" -> privileged();
            case "references" -> references();
            case "print-writer" -> printWriter();
            case "log-levels" -> logLevels();
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}
