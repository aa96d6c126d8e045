class Faulty {
    //@ ensures \result >= 0;
    static int magnitude(int x) {
        return x < 0 ? -x : x;
    }

    //@ ensures true;
    static int share(int total, int people) {
        return total / people;
    }

    //@ ensures true;
    static boolean toss() {
        return new java.util.Random().nextBoolean();
    }
}
