/** A failure that comes only after 100,000 writes. */
public class Marathon {
    static int laps;

    public static void main(String[] args) {
        for (int lap = 1; lap <= 100_000; lap++) {
            laps = lap;
        }
        assert laps == 0;
    }
}
