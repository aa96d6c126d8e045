import java.util.concurrent.atomic.AtomicReference;

/** Stops the calls to a service that keeps failing. The whole state is one immutable value. */
public class CircuitBreaker {
    public enum Mode { CLOSED, OPEN, COOLED, PROBING }

    private static final class State {
        final Mode mode;
        final int failures;

        State(Mode mode, int failures) {
            this.mode = mode;
            this.failures = failures;
        }
    }

    private final /*@ spec_public @*/ AtomicReference<State> state = new AtomicReference<>(new State(Mode.CLOSED, 0));
    private final /*@ spec_public @*/ int threshold;

    //@ public invariant 0 <= state.get().failures && state.get().failures < threshold;
    //@ public invariant state.get().mode != Mode.CLOSED ==> state.get().failures == 0;

    //@ requires threshold > 0;
    //@ ensures mode() == Mode.CLOSED;
    public CircuitBreaker(int threshold) {
        this.threshold = threshold;
    }

    /** Whether a call may go out. After the cooling time, one caller gets to probe. */
    //@ ensures \result <==> \old(mode() == Mode.CLOSED || mode() == Mode.COOLED);
    //@ ensures mode() == (\old(mode()) == Mode.COOLED ? Mode.PROBING : \old(mode()));
    public /*@ atomic @*/ boolean allow() {
        while (true) {
            State seen = state.get();
            if (seen.mode != Mode.COOLED) {
                return seen.mode == Mode.CLOSED;
            }
            if (state.compareAndSet(seen, new State(Mode.PROBING, 0))) {
                return true;
            }
        }
    }

    //@ ensures state.get().failures == 0;
    //@ ensures \old(mode()) == Mode.PROBING ==> mode() == Mode.CLOSED;
    public /*@ atomic @*/ void succeeded() {
        while (true) {
            State seen = state.get();
            if (seen.mode != Mode.PROBING && seen.failures == 0) {
                return;
            }
            if (state.compareAndSet(seen, new State(Mode.CLOSED, 0))) {
                return;
            }
        }
    }

    /** Counts a failure, and says whether it was the one that opened the circuit. */
    //@ ensures \result <==> mode() == Mode.OPEN && \old(mode()) != Mode.OPEN;
    //@ ensures mode() == Mode.CLOSED ==> state.get().failures == \old(state.get().failures) + 1;
    public /*@ atomic @*/ boolean failed() {
        while (true) {
            State seen = state.get();
            if (seen.mode == Mode.OPEN || seen.mode == Mode.COOLED) {
                return false;
            }
            boolean opens = seen.mode == Mode.PROBING || seen.failures + 1 == threshold;
            State next = opens ? new State(Mode.OPEN, 0) : new State(Mode.CLOSED, seen.failures + 1);
            if (state.compareAndSet(seen, next)) {
                return opens;
            }
        }
    }

    /** A timer calls this when the cooling time is over. */
    //@ ensures mode() == (\old(mode()) == Mode.OPEN ? Mode.COOLED : \old(mode()));
    public /*@ atomic @*/ void cool() {
        state.updateAndGet(seen -> seen.mode == Mode.OPEN ? new State(Mode.COOLED, 0) : seen);
    }

    //@ ensures \result == state.get().mode;
    public /*@ atomic pure @*/ Mode mode() {
        return state.get().mode;
    }
}
