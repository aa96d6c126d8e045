/** Static fields, which each test must put back. */
class Counter {
    static int total = 7;
    private static Counter last;
    int id;

    static class Setup {
        static {
            total = 5;
        }

        static int one() {
            return 1;
        }
    }

    static int later() {
        return Setup.one() + total;
    }

    static Counter instance() {
        if (last == null) last = new Counter();
        return last;
    }

    int add(int step) {
        if (step > total) total = step;
        return id = total++;
    }
}
