/** Whose invariants are due, and when. */
public class Invariants {
    static class Base {
        int size;

        Base() {
            reset();
        }

        void reset() {
            size = 0;
        }
    }

    static class Named extends Base {
        String name = "x";
        //@ invariant size > 0; // at inherited-method

        Named() {
            this(1);
        }

        Named(int size) {
            this.size = size;
        }
    }

    static class Gate {
        volatile boolean inside;
        volatile int level;
        //@ invariant level == 0;

        synchronized void stay(boolean forEver) {
            level = 1;
            inside = true;
            while (forEver) {
                Thread.yield();
            }
            level = 0;
        }

        synchronized void serve() {
            while (true) {
                try {
                    wait();
                } catch (InterruptedException e) {
                    throw new IllegalStateException(e);
                }
            }
        }

        void look() {}
    }

    static class Sleeper {
        int level;
        boolean woken;
        //@ invariant level == 0; // at waiter-gave-up-its-lock

        synchronized void doze() {
            level = 1;
            try {
                wait(5);
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
            level = 0;
        }

        synchronized void look() {}
    }

    static class Counted {
        static int made = start();
        //@ static invariant made > 0; // at after-initialisation

        static int start() {
            return 0;
        }
    }

    static class Thrower {
        int level;
        //@ invariant level == 0; // at exit-by-exception

        void fail() {
            level = 1;
            throw new IllegalStateException();
        }
    }

    static class Single extends java.util.ArrayList<String> {
        //@ invariant size() <= 1; // at method-of-the-jdk
    }

    static class Staged {
        int size;
        //@ invariant size > 0;

        private /*@ helper @*/ Staged() {}
    }

    static void beside(Runnable daemon, Runnable own) {
        Thread thread = new Thread(daemon);
        thread.setDaemon(true);
        thread.start();
        own.run();
    }

    public static void main(String[] args) {
        Gate gate = new Gate();
        Sleeper sleeper = new Sleeper();
        switch (args[0]) {
            case "under-construction" -> new Named(); // verified
            case "inherited-method" -> new Named().reset(); // invariant
            case "method-of-the-jdk" -> new Single().addAll(java.util.List.of("a", "b")); // invariant
            case "helper-constructor" -> new Staged().size = 1; // verified
            case "holder-exits" -> beside(() -> gate.stay(false), gate::look); // verified
            case "holder-spins" -> beside(() -> gate.stay(true), gate::look); // inconclusive: never exit
            case "holder-only-waits" -> beside(gate::serve, gate::look); // inconclusive: never exit
            case "waiter-gave-up-its-lock" -> beside(sleeper::doze, sleeper::look); // invariant
            case "after-initialisation" -> Counted.start(); // invariant
            case "exit-by-exception" -> new Thrower().fail(); // invariant
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}
