package jmlcheck.harness;

import java.util.concurrent.FutureWatch;
import jmlcheck.vm.Clock;
import jmlcheck.vm.Quiet;
import jmlcheck.vm.Rounds;
import jmlcheck.vm.Vm;

/**
 * Makes an object, and calls it in every way. The translator writes the subclass.
 *
 * <p>The fields here change only along with a call's beginning or end. Those transitions are tried in
 * every order, so the accesses need not be actions.
 */
public abstract class Scenario {
    // The search's parameters, as translator/harness/protocol.py numbers them.
    public static final int THREADS = 0;
    private static final int CALLS = 1;
    private static final int PREFIX = 2;
    private static final int IS_SERIAL = 3;
    private static final int IS_JUDGED = 4;
    private static final int PART = 6;
    private static final int PARTS = 7;

    // The low bits of an event.
    private static final int BEGINS = 1;
    private static final int RETURNS = 2;
    private static final int THROWS = 4;

    // The judge's objections. A lower one holds an earlier exception and its line.
    private static final int NOT_LINEARIZABLE = -2;
    private static final int NOT_EXCUSED = -3;

    private static final int MOST_CALLS = 16;

    @Quiet static Scenario current;
    @Quiet static Object target;
    @Quiet private static Thread launcher;
    /** The objects that any thread may pass. */
    @Quiet static Link shared;
    /** The results whose identity matters. */
    @Quiet private static Link entities;
    /** A bit for each thread's number that is taken. */
    @Quiet private static int numbersTaken;
    @Quiet private static int running;
    /** Four bits for each group of methods: the number of the thread that calls them. */
    @Quiet private static long owners;

    /** Makes the shared objects. */
    abstract void prepare();

    abstract Object perform(int call, Link earlier) throws Throwable;

    /** Null if the precondition of this way to make an argument is false. */
    abstract Object build(int candidate) throws Throwable;

    /** {@link Results#of}, inside a check. */
    abstract int numberInCheck(Object result);

    /** Checks the invariants, and numbers the fields that clauses read. */
    abstract int lookAtEnd();

    abstract boolean isUsersOwn(Throwable thrown);

    /** A thread that the object did not start. */
    public static final class Client extends Thread {
        @Override
        public void run() {
            current.makeCalls(-1, Vm.parameter(CALLS));
            if (Vm.parameter(IS_SERIAL) != 0 || --running == 0) {
                current.finish();
            }
        }
    }

    /** On one path of this search. Zero under a main or a test. */
    public static int mostCalls() {
        return Vm.parameter(THREADS) * Vm.parameter(CALLS) + Vm.parameter(PREFIX);
    }

    public static boolean isOwnThread(Thread thread) {
        return thread instanceof Client || thread == launcher;
    }

    final void run() {
        current = this;
        launcher = Vm.currentThread();
        Rounds.beginCall();
        prepare();
        int maker = Catalog.methodCalls() + Vm.chooseCall(Catalog.makerCalls(), false);
        Vm.record(event(BEGINS, 0, maker));
        try {
            target = perform(maker, null);
        } catch (Throwable thrown) {
            // No object, so nothing to call.
            if (Catalog.classify(maker, thrown.getClass(), isUsersOwn(thrown)) > Catalog.EXCUSABLE) {
                Failures.report(thrown);
            }
            Vm.reject();
        }
        Rounds.endCall();
        Vm.record(event(RETURNS, 0, Catalog.nothing()));
        makeCalls(0, Vm.parameter(PREFIX));
        Vm.beginAtomic();
        running = Vm.parameter(THREADS);
        for (int started = running; started > 0; started--) {
            new Client().start();
        }
        Vm.endAtomic();
    }

    /** A client gets its number with its first call, so until then all are alike. */
    private void makeCalls(int thread, int most) {
        boolean isSerial = Vm.parameter(IS_SERIAL) != 0 && thread != 0;
        int calls = Catalog.methodCalls();
        Link earlier = null;
        for (int made = 0; made < most; made++) {
            // Calls that overlap may take effect in either order, so a serial run tries each number.
            int numbers = thread < 0 && isSerial ? Vm.parameter(THREADS) : 1;
            int choice = Vm.chooseCall(1 + numbers * calls, isSerial) - 1;
            if (choice < 0) {
                return;
            }
            // Only the first call decides the part, so all that can follow a state is in its part.
            if (thread < 0 && numbersTaken == 0 && !isSerial
                    && choice % Vm.parameter(PARTS) != Vm.parameter(PART)) {
                Vm.reject();
            }
            if (thread < 0) {
                thread = takeNumber(isSerial ? 1 + choice / calls : 1 + Integer.bitCount(numbersTaken));
            }
            Object kept = call(thread, made, choice % calls, earlier);
            if (kept != null && made + 1 < most) {
                earlier = Link.with(earlier, made, kept);
            }
        }
        if (isSerial) {
            Vm.chooseCall(1, true);
        }
    }

    private static int takeNumber(int number) {
        if ((numbersTaken >> number & 1) != 0) {
            Vm.reject();
        }
        numbersTaken |= 1 << number;
        return number;
    }

    /** Gives the result if a later call should try it as an argument. */
    private Object call(int thread, int index, int call, Link earlier) {
        claimGroup(thread, Catalog.groupOf(call));
        Rounds.beginCall();
        Vm.record(event(BEGINS, thread, call));
        Clock.mayJump();
        Object result;
        try {
            result = perform(call, earlier);
        } catch (Throwable thrown) {
            Rounds.endCall();
            recordThrow(thread, call, thrown);
            return null;
        }
        Rounds.endCall();
        FutureWatch.handOver(result);
        int number = Results.ofPlain(result);
        if (number < 0) {
            number = Vm.parameter(IS_JUDGED) != 0 || Catalog.givesArguments(call)
                    ? numberInCheck(result)
                    : Catalog.instance(result.getClass());
            if (Catalog.judgesResults() && Catalog.shape(result.getClass()) == Catalog.ENTITY) {
                entities = Link.with(entities, thread * MOST_CALLS + index, result);
            }
        }
        heed(Vm.record(event(RETURNS, thread, number)));
        return Catalog.givesArguments(call) && !Catalog.isPooled(number) ? result : null;
    }

    private static void claimGroup(int thread, int group) {
        if (group >= 0 && thread != 0) {
            long owner = owners >> 4 * group & 15;
            if (owner != 0 && owner != thread) {
                Vm.reject();
            }
            owners |= (long) thread << 4 * group;
        }
    }

    private void recordThrow(int thread, int call, Throwable thrown) {
        int standing = Catalog.classify(call, thrown.getClass(), isUsersOwn(thrown));
        if (standing > Catalog.EXCUSABLE) {
            Failures.report(thrown);
        }
        long event = event(standing == Catalog.DECLARED ? RETURNS : THROWS, thread, Catalog.thrown(thrown.getClass()));
        long objection = Vm.record(event | (long) Failures.lineOf(thrown) << 36);
        if (objection == NOT_EXCUSED) {
            Failures.report(thrown);
        }
        heed(objection);
    }

    private static void heed(long objection) {
        if (objection == NOT_LINEARIZABLE) {
            Vm.failLinearizability();
        } else if (objection != 0) {
            long exception = NOT_EXCUSED - objection;
            Vm.uncaught((int) (exception >> 28), Catalog.spelling((int) exception & (1 << 28) - 1));
        }
    }

    /** Once all calls have ended. In a serial run, that is whenever a thread chooses to stop. */
    private void finish() {
        if (Catalog.judgesResults()) {
            if (Vm.parameter(IS_SERIAL) == 0) {
                Vm.chooseCall(1, false);
            }
            Vm.record(event(BEGINS, 0, Catalog.methodCalls() + Catalog.makerCalls()));
            int state = lookAtEnd();
            for (Link each = entities; each != null; each = each.next) {
                int first = Link.keyOf(entities, each.value);
                if (first != each.key) {
                    state = Catalog.withPart(state, Catalog.sameResults(first, each.key), true);
                }
            }
            heed(Vm.record(event(RETURNS, 0, state)));
        }
        if (Vm.parameter(IS_SERIAL) != 0) {
            Vm.reject();
        }
    }

    private static long event(int kind, int thread, int number) {
        return kind | thread << 3 | (long) number << 8;
    }

    // For the subclass.

    static Object sharedAt(int index) {
        return Link.get(shared, index);
    }

    static void share(Object object, int index) {
        shared = Link.with(shared, index, object);
    }

    /** What this thread's call of that index returned. The path ends unless it is of the type. */
    static Object earlier(Link earlier, int index, Class<?> type) {
        Object result = Link.get(earlier, index);
        if (!type.isInstance(result)) {
            Vm.reject();
        }
        return result;
    }

    /** The first of the candidates, going round from the start, that can be built. */
    static Object built(int first, int count, int start, String otherwise) {
        for (int tried = 0; tried < count; tried++) {
            try {
                Object made = current.build(first + (start + tried) % count);
                if (made != null) {
                    return made;
                }
            } catch (Throwable unsuitable) {
                // The next one may do.
            }
        }
        Vm.unsupported(otherwise);
        return null;
    }

    static int withField(int state, Object value, String name) {
        return Catalog.withPart(state, Catalog.field(name, Results.ofPlain(value)), true);
    }

    static int noFields() {
        return Catalog.instance(Scenario.class);
    }
}
