import java.security.SecureRandom;
import java.util.*;
import java.util.concurrent.*;

/** The comment on each line is the verdict, then everything that some path prints, if it matters. */
public class Chance {
    static Object kept;

    static void show(Object value) {
        System.out.print(value);
    }

    static void shuffle() {
        List<Integer> list = new ArrayList<>(List.of(1, 2, 3));
        Collections.shuffle(list);
        show("" + list.get(0) + list.get(1) + list.get(2));
    }

    static void reseeded() {
        Random random = new Random();
        random.setSeed(7);
        show(random.nextInt(3) == new Random(7).nextInt(3));
    }

    static void distinct() {
        Random random = new Random();
        Set<Integer> drawn = new TreeSet<>();
        while (drawn.size() < 3) {
            drawn.add(random.nextInt(1000));
        }
        UUID id = UUID.randomUUID();
        assert !id.equals(UUID.randomUUID()) && id.version() == 4 && id.variant() == 2;
        show("reached");
    }

    static void naps() throws InterruptedException {
        Random random = new Random();
        int millis = 10 + random.nextInt(1000);
        Thread.sleep(millis);
        Thread.sleep((long) (Math.random() * 100));
        TimeUnit.MILLISECONDS.sleep(ThreadLocalRandom.current().nextLong(100, 500));
        System.out.printf("%d %s%n", millis, UUID.randomUUID());
        System.out.println("" + new SecureRandom().nextInt() + new SplittableRandom().nextLong());
    }

    static void own() {
        Random fixed = new Random(0) {
            @Override
            protected int next(int bits) {
                return 4;
            }
        };
        System.out.print(fixed.nextInt(3));
    }

    static void seededLater() {
        long seed = System.currentTimeMillis() ^ 5;
        Random random = new Random(1);
        random.setSeed(seed);
        show(random.nextInt(2));
    }

    static void twins() {
        long seed = System.nanoTime();
        show(new Random(seed).nextInt(3) == new Random(seed).nextInt(3));
    }

    static void eitherSeed(boolean isFixed) {
        show(new Random(isFixed ? 7 : System.nanoTime()).nextInt(3) == new Random(7).nextInt(3));
    }

    public static void main(String[] args) throws Exception {
        ThreadLocalRandom local = ThreadLocalRandom.current();
        switch (args[0]) {
            case "int" -> show(new Random().nextInt(3)); // verified 0 1 2
            case "printed" -> System.out.print(new Random().nextInt(3)); // verified 0 1 2
            case "range" -> show(new Random().nextLong(-1, 1)); // verified -1 0
            case "boolean" -> show(new Random().nextBoolean()); // verified false true
            case "stream" -> show(new Random().ints(2, 0, 2).sum()); // verified 0 1 2
            case "local" -> show(local.nextInt(2) + local.nextInt(5, 7)); // verified 5 6 7
            case "local-boolean" -> show(local.nextBoolean()); // verified false true
            case "secure" -> show(new SecureRandom().nextInt(2)); // verified 0 1
            case "split" -> show(new SplittableRandom().split().nextInt(2)); // verified 0 1
            case "shuffle" -> shuffle(); // verified 123 132 213 231 312 321
            case "reseeded" -> reseeded(); // verified true
            case "subclass" -> own(); // verified 1
            case "largest" -> kept = 1 / (new Random().nextInt(32) - 31); // violated
            case "bad-bound" -> new Random().nextInt(0); // violated
            case "wide" -> kept = new Random().nextInt(33); // inconclusive
            case "local-wide" -> kept = local.nextDouble(); // inconclusive
            case "split-wide" -> kept = new SplittableRandom().nextLong(); // inconclusive
            case "bytes" -> new SecureRandom().nextBytes(new byte[2]); // inconclusive
            case "math" -> System.out.print(Math.random() < 2); // inconclusive true
            case "distinct" -> distinct(); // inconclusive reached
            case "naps" -> naps(); // verified
            case "early-nap" -> Thread.sleep(new Random().nextInt(400) - 1); // violated
            case "late-nap" -> Thread.sleep(398 - local.nextLong(400)); // violated
            case "math-nap" -> Thread.sleep((long) (98 - Math.random() * 100)); // violated
            case "signed-nap" -> Thread.sleep(new Random().nextLong() % 1000 + 990); // inconclusive
            case "unsigned-nap" -> Thread.sleep(Math.abs(new Random().nextInt() % 1000)); // verified
            case "clock-seed" -> show(new Random(System.nanoTime()).nextInt(3)); // verified 0 1 2
            case "date-seed" -> show(new SplittableRandom(new Date().getTime()).nextInt(2)); // verified 0 1
            case "seeded-later" -> seededLater(); // verified 0 1
            case "twins" -> twins(); // verified true
            case "either-seed" -> eitherSeed(true); // verified true
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}
