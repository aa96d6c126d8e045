/** The checker tries every schedule, so it needs no jitter. */
final class Jitter {
    static void pause() {}

    static void linger() {}

    static int rounds() {
        return 2;
    }
}
