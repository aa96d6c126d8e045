package jdk.internal.util.random;

import java.util.random.RandomGenerator;
import jmlcheck.vm.Draws;

/** Every generator's bounded draws come here, Random.nextInt(bound) apart. */
final class RandomSupport_Patch {
    // The real initialiser only asks where seeds are to come from.
    static {}

    public static long initialSeed() {
        return Draws.wide();
    }

    public static int boundedNextInt(RandomGenerator generator, int bound) {
        return Draws.isChoice(generator, 0, bound)
                ? (int) Draws.choice(0, bound)
                : real$boundedNextInt(generator, bound);
    }

    public static int boundedNextInt(RandomGenerator generator, int origin, int bound) {
        return Draws.isChoice(generator, origin, bound)
                ? (int) Draws.choice(origin, bound)
                : real$boundedNextInt(generator, origin, bound);
    }

    public static long boundedNextLong(RandomGenerator generator, long bound) {
        return Draws.isChoice(generator, 0, bound)
                ? Draws.choice(0, bound)
                : real$boundedNextLong(generator, bound);
    }

    public static long boundedNextLong(RandomGenerator generator, long origin, long bound) {
        return Draws.isChoice(generator, origin, bound)
                ? Draws.choice(origin, bound)
                : real$boundedNextLong(generator, origin, bound);
    }

    private static native int real$boundedNextInt(RandomGenerator generator, int bound);

    private static native int real$boundedNextInt(RandomGenerator generator, int origin, int bound);

    private static native long real$boundedNextLong(RandomGenerator generator, long bound);

    private static native long real$boundedNextLong(
            RandomGenerator generator, long origin, long bound);
}
