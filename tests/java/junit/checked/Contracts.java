import org.junit.jupiter.api.Test;

class Contracts {
    static class Counter {
        int value;

        //@ ensures value == \old(value) + 1; // postcondition: value
        void increment() {
            int seen;
            synchronized (this) { seen = value; }
            synchronized (this) { value = seen + 1; }
        }
    }

    final Counter counter = new Counter();

    @Test void hasNoAssertion() throws Exception {
        Thread other = new Thread(counter::increment);
        other.start();
        counter.increment();
        other.join();
    }
}
