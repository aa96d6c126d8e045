package jmlcheck.harness;

import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureWatch;
import jmlcheck.vm.Clock;
import jmlcheck.vm.Orders;
import jmlcheck.vm.Quiet;
import jmlcheck.vm.Rounds;
import jmlcheck.vm.Topics;
import jmlcheck.vm.Vm;

/**
 * Makes an object, and calls it in every way. The translator writes the subclass.
 *
 * <p>The fields here change only along with a call's beginning or end. Those transitions are tried in
 * every order, so the accesses need not be actions.
 */
public abstract class Scenario {
    // The search's parameters, as translator/targets/generated/protocol.py numbers them.
    public static final int THREADS = 0;
    private static final int CALLS = 1;
    private static final int PREFIX = 2;
    static final int IS_SERIAL = 3;
    private static final int IS_JUDGED = 4;
    private static final int PART = 6;
    private static final int PARTS = 7;
    private static final int LOOKS = 8;
    private static final int NUMBERING = 9;

    // When a call may begin, as bir.ops.Op.CHOOSE_CALL numbers them.
    static final int ANY_TIME = 0;
    private static final int BETWEEN_CALLS = 1;
    private static final int AT_REST = 2;
    static final int FURTHER = 3;

    // The low bits of an event.
    private static final int BEGINS = 1;
    private static final int RETURNS = 2;
    private static final int THROWS = 4;

    // The monitor's objections. A lower one holds an earlier exception and its line.
    private static final int NOT_LINEARIZABLE = -2;
    private static final int NOT_EXCUSED = -3;

    private static final int MOST_CALLS = 16;

    @Quiet static Scenario current;
    @Quiet static Object target;
    /** Another instance, which shares the static fields. */
    @Quiet static Object second;
    @Quiet private static Thread launcher;
    /** The launcher's last result, which any client may use. */
    @Quiet private static Object handed;
    @Quiet private static int repetition;
    /** The objects that any thread may pass. */
    @Quiet static Link shared;
    @Quiet private static boolean isInPart;
    @Quiet private static boolean hasLost;

    /** Makes the shared objects. */
    abstract void prepare();

    abstract Object perform(int call, Link earlier) throws Throwable;

    /** Null if the precondition of this way to make an argument is false. */
    abstract Object build(int candidate) throws Throwable;

    // Each of these is a trial: it changes nothing, and gives -1 if it cannot be completed.

    /** {@link Contents#ofResult}, unless it reads what another thread could change. */
    abstract int tryPrivate(Object result);

    abstract int tryShared(Object result);

    /** Numbers the fields that clauses read. */
    abstract int tryState();

    /** The same for an object that any thread may pass. */
    abstract int tryArgument(Object argument);

    /** {@link FinalState#answer}. */
    abstract int tryCall(int call);

    /** {@link FurtherCalls#noteResult}. */
    abstract int tryNoting(Object result);

    abstract void checkInvariants();

    /** Whether the user's code threw it on purpose. */
    abstract boolean isDeliberate(Throwable thrown);

    /** A thread that the object did not start. */
    public static final class Client extends Thread {
        /** It gets one with its first call, so until then all are alike. */
        @Quiet int number;
        /** Like any trace that a call leaves here, it tells the kernel that more numbers are needed. */
        @Quiet boolean needsNumber;
        /** A callback may still throw in this call. */
        @Quiet boolean mayFail;
        @Quiet boolean isInCallback;

        @Override
        public void run() {
            if (Vm.parameter(NUMBERING) == Numbers.ALL) {
                current.makeCalls(-1, Vm.parameter(CALLS));
            } else {
                current.makeCallsAnonymously();
            }
            FurtherCalls.standBy(false);
        }
    }

    /** On one path of this search. Zero under a main or a test. */
    public static int mostCalls() {
        return Vm.parameter(THREADS) * Vm.parameter(CALLS) + Vm.parameter(PREFIX);
    }

    public static boolean isOwnThread(Thread thread) {
        return thread instanceof Client
                || thread instanceof FurtherCalls
                || thread instanceof Mishaps.Interrupter
                || thread == launcher;
    }

    public static void noteStart(Thread thread) {
        if (Vm.parameter(THREADS) != 0 && !isOwnThread(thread)) {
            noteBackgroundThread();
        }
    }

    /** A method of its own, since under a main or a test there is no catalog to link to. */
    private static void noteBackgroundThread() {
        Catalog.noteBackgroundThread();
    }

    public static boolean looksAtRest() {
        return Vm.parameter(LOOKS) != 0;
    }

    /** Where a thread waits for time to pass. The object may be looked at while its threads do. */
    public static void rest() {
        if (looksAtRest()) {
            Vm.pause();
        }
    }

    /** Whether a tryLock or the like goes ahead, in a serial run in which one of each call may fail. */
    public static boolean wins() {
        if (hasLost || !Vm.mayChoose() || !isOwnThread(Vm.currentThread())) {
            return true;
        }
        hasLost = Vm.choose(0, 1) == 1;
        return !hasLost;
    }

    final void run() {
        current = this;
        launcher = Vm.currentThread();
        if (Catalog.hasOutsideCalls()) {
            Vm.track(Topics.OUTSIDE_CALLS);
        }
        if (Catalog.hasOutsideSignals()) {
            Vm.track(Topics.OUTSIDE_SIGNALS);
        }
        if (Catalog.hasOutsideValues()) {
            Vm.track(Topics.OUTSIDE_VALUES);
        }
        Rounds.beginCall();
        prepare();
        make(Menu.call(Menu.MAKERS, Vm.chooseCall(Menu.size(Menu.MAKERS), ANY_TIME)));
        if (Catalog.repeats(Menu.number())) {
            repeatCall(Vm.parameter(PREFIX));
        } else {
            makeCalls(0, Vm.parameter(PREFIX));
        }
        Vm.beginAtomic();
        for (int started = Vm.parameter(THREADS); started > 0; started--) {
            Client client = new Client();
            client.start();
            if (Vm.parameter(NUMBERING) != Numbers.ALL) {
                Vm.allowCalls(client, Vm.parameter(CALLS));
            }
        }
        Vm.endAtomic();
        if (looksAtRest()) {
            lookAtEnd();
        }
        FurtherCalls.standBy(true);
    }

    private void make(int maker) {
        Vm.record(event(BEGINS, 0, maker));
        try {
            target = perform(maker, null);
            if (Catalog.hasSecond(Menu.number())) {
                second = perform(maker, null);
            }
        } catch (Throwable thrown) {
            // No object, so nothing to call.
            if (standingOf(maker, thrown) == Catalog.EXCUSABLE) {
                Vm.excuse(Catalog.excuse(maker, thrown.getClass()));
            }
            Vm.reject();
        }
        Rounds.endCall();
        Vm.record(event(RETURNS, 0, Catalog.nothing()));
    }

    private static int turn() {
        return Vm.parameter(IS_SERIAL) == 0 ? ANY_TIME : looksAtRest() ? AT_REST : BETWEEN_CALLS;
    }

    /** For the launcher, and for clients that all have numbers. */
    private void makeCalls(int thread, int most) {
        boolean isSerial = Vm.parameter(IS_SERIAL) != 0;
        int course = thread == 0 ? Menu.PREFIX : Menu.CLIENTS;
        int calls = Menu.size(course);
        Link earlier = null;
        for (int made = 0; made < most; made++) {
            // Calls that overlap may take effect in either order, so a serial run tries each number.
            int numbers = thread < 0 && isSerial ? Vm.parameter(THREADS) : 1;
            // There, a client that makes no more calls just never takes its turn.
            int stops = isSerial && thread != 0 ? 0 : 1;
            int choice = Vm.chooseCall(stops + numbers * calls, turn()) - stops;
            if (choice < 0) {
                return;
            }
            if (thread < 0) {
                keepToPart(choice);
                thread = isSerial ? Numbers.take(1 + choice / calls) : Numbers.takeLowest();
                if (looksAtRest()) {
                    ((Client) Vm.currentThread()).number = thread;
                }
            }
            int call = Menu.call(course, choice % calls);
            Numbers.claimGroup(thread, Catalog.groupOf(call));
            Object kept = call(thread, made, call, earlier);
            if (kept != null && made + 1 < most) {
                earlier = Link.with(earlier, made, kept);
            }
            if (kept != null && thread == 0 && Catalog.handsOver(Menu.number())) {
                handed = kept;
            }
        }
    }

    /** The launcher makes one call again and again, to come near a threshold. */
    private void repeatCall(int most) {
        int call = Menu.call(Menu.PREFIX, Vm.chooseCall(Menu.size(Menu.PREFIX), turn()));
        int made = 0;
        do {
            repetition = ++made;
            call(0, Math.min(made, MOST_CALLS) - 1, call, null);
            repetition = 0;
        } while (made < most && Vm.chooseCall(Catalog.mayStopAfter(made) ? 2 : 1, turn()) == 0);
    }

    /**
     * For a client whose calls the kernel counts. Between calls it is like any other, unless it has
     * kept a result. It leaves the loop only when the kernel asks what could end a wait.
     */
    private void makeCallsAnonymously() {
        boolean isSerial = Vm.parameter(IS_SERIAL) != 0;
        boolean isJudged = Vm.parameter(IS_JUDGED) != 0;
        boolean numbersKeepers = isJudged && Vm.parameter(NUMBERING) == Numbers.KEEPERS;
        int calls = Menu.size(Menu.CLIENTS);
        int turn = turn();
        int own = 0;
        Link earlier = null;
        while (true) {
            // A serial run tries each number, and none.
            int numbers = isSerial && numbersKeepers && own == 0 ? 1 + Vm.parameter(THREADS) : 1;
            int choice = Vm.chooseCall(numbers * calls, turn);
            if (choice < 0) {
                return;
            }
            keepToPart(choice);
            int call = Menu.call(Menu.CLIENTS, choice % calls);
            if (own == 0 && numbersKeepers) {
                own = numberToKeep(call, choice / calls);
            }
            int thread = own != 0 ? own : isJudged && !isSerial ? Numbers.takeFor(call) : Numbers.ANONYMOUS;
            Object kept = call(thread, -1, call, earlier);
            if (kept != null && (own != 0 || (!numbersKeepers && hasCallsLeft()))) {
                earlier = Link.with(earlier, Vm.callsMade() - 1, kept);
                // To let go of it could be seen, and a client with calls to spare never does.
                if ((isJudged && own == 0) || Vm.tracked(Topics.REFERENCES)) {
                    askForNumbers();
                }
            }
            if (isJudged && earlier == null) {
                Numbers.giveBack(thread);
            }
            if (earlier == null || !(isSerial || hasCallsLeft())) {
                own = 0;
                earlier = null;
            }
            // A timer's spare rounds wait until the clients have ended.
            if (Vm.tracked(Topics.ENDLESS_ROUNDS)) {
                askForNumbers();
            }
        }
    }

    /** A number if the call's result could be of use to this client, or else 0. */
    private static int numberToKeep(int call, int chosen) {
        boolean mayKeep = hasCallsLeft() && Catalog.givesArguments(call);
        if (chosen != 0 && !mayKeep) {
            Vm.reject();
        }
        return chosen != 0 ? Numbers.take(chosen) : mayKeep && Vm.parameter(IS_SERIAL) == 0 ? Numbers.takeLowest() : 0;
    }

    private static boolean hasCallsLeft() {
        return Vm.callsMade() < Vm.parameter(CALLS);
    }

    private static void askForNumbers() {
        ((Client) Vm.currentThread()).needsNumber = true;
    }

    /** Only the clients' first call decides the part, so all that can follow a state is in its part. */
    private static void keepToPart(int choice) {
        if (Vm.parameter(PARTS) > 1 && !isInPart && Vm.parameter(IS_SERIAL) == 0) {
            if (choice % Vm.parameter(PARTS) != Vm.parameter(PART)) {
                Vm.reject();
            }
            isInPart = true;
        }
    }

    /** Gives the result if a later call should try it as an argument. The index is -1 if the kernel counts. */
    private Object call(int thread, int index, int call, Link earlier) {
        Rounds.beginCall();
        Vm.record(beginning(thread, call, earlier));
        Clock.mayJump();
        Object result;
        try {
            int mishap = Catalog.mishapOf(call);
            result = mishap == Mishaps.NONE ? perform(call, earlier) : Mishaps.perform(mishap, call, earlier);
        } catch (Throwable thrown) {
            Rounds.endCall();
            hasLost = false;
            recordThrow(thread, call, thrown);
            return null;
        }
        Rounds.endCall();
        hasLost = false;
        FutureWatch.handOver(result);
        int number = Contents.ofPlain(result);
        if (number < 0) {
            number = numberOf(result, thread, index, call);
        }
        heed(Vm.record(event(RETURNS, thread, number)));
        if (!Catalog.givesArguments(call) || !Catalog.keeps(call, number)) {
            return null;
        }
        if (FurtherCalls.areWanted()) {
            FurtherCalls.keep(result);
        }
        return result;
    }

    /** An anonymous client's serial counterpart may have made fewer calls, and kept the same. */
    private static long beginning(int thread, int call, Link earlier) {
        int closedUp = call;
        if (earlier != null && Vm.parameter(NUMBERING) == Numbers.KEEPERS) {
            closedUp = Catalog.withoutGaps(call, Link.keys(earlier));
        }
        return event(BEGINS, thread, closedUp) | (closedUp == call ? 0 : (long) call << 36);
    }

    /** What another thread could change counts by its class for now, and by its contents at the end. */
    private int numberOf(Object result, int thread, int index, int call) {
        if (Vm.tracked(Topics.FURTHER_CALLS) && !Vm.tracked(Topics.OUTSIDE_CALLS)) {
            tryNoting(result);
        }
        int number = Vm.parameter(IS_JUDGED) != 0 || looksAtRest() || Catalog.givesArguments(call)
                ? tryPrivate(result)
                : -1;
        boolean isCompared = looksAtRest() && Vm.parameter(Catalog.switchOf(call)) != 0;
        if (isCompared && (number < 0 || Catalog.shape(result.getClass()) >= Catalog.ENTITY)) {
            FinalState.keep(result, thread, index < 0 ? Vm.callsMade() - 1 : index);
            if (index < 0) {
                askForNumbers();
            }
        }
        return number < 0 ? Catalog.instance(result.getClass()) : number;
    }

    /** Ends the path if nothing could excuse the exception. */
    int standingOf(int call, Throwable thrown) {
        boolean isWrapped = thrown instanceof CompletionException || thrown instanceof ExecutionException;
        Throwable root = isWrapped && thrown.getCause() != null ? thrown.getCause() : thrown;
        int standing = Failures.isFromClient(root)
                ? Catalog.DECLARED
                : Catalog.classify(call, thrown.getClass(), isDeliberate(thrown) || isDeliberate(root));
        if (standing > Catalog.EXCUSABLE) {
            Failures.report(thrown);
        }
        return standing;
    }

    private void recordThrow(int thread, int call, Throwable thrown) {
        boolean isDeclared = standingOf(call, thrown) == Catalog.DECLARED;
        long event = event(isDeclared ? RETURNS : THROWS, thread, Catalog.thrown(thrown.getClass()));
        long objection = Vm.record(event | (long) Failures.lineOf(thrown) << 36);
        if (objection == NOT_EXCUSED) {
            Failures.report(thrown);
        }
        heed(objection);
        if (!isDeclared) {
            Vm.excuse(Catalog.excuse(call, thrown.getClass()));
        }
    }

    private static void heed(long objection) {
        if (objection == NOT_LINEARIZABLE) {
            Vm.failLinearizability();
        } else if (objection != 0) {
            long exception = NOT_EXCUSED - objection;
            Vm.uncaught((int) (exception >> 28), Catalog.spelling((int) exception & (1 << 28) - 1));
        }
    }

    /** Once all calls have ended and the object's threads rest. In a serial run, that is after any call. */
    private void lookAtEnd() {
        Vm.chooseCall(1, AT_REST);
        Vm.beginAtomic();
        Vm.record(event(BEGINS, 0, Catalog.methodCalls() + Catalog.makerCalls()));
        checkInvariants();
        heed(Vm.record(event(RETURNS, 0, FinalState.of(this))));
        Vm.endAtomic();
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
        Orders.hashEarly(object);
        shared = Link.with(shared, index, object);
    }

    /** What this thread's call of that index returned. The path ends unless it is of the type. */
    static Object earlier(Link earlier, int index, Class<?> type) {
        return as(type, Link.get(earlier, index));
    }

    /** The same for the launcher's last result. */
    static Object handed(Class<?> type) {
        return as(type, handed);
    }

    private static Object as(Class<?> type, Object result) {
        Object value = result instanceof Optional<?> maybe && !type.isInstance(result) ? maybe.orElse(null) : result;
        if (!type.isInstance(value)) {
            Vm.reject();
        }
        return value;
    }

    static int repetition() {
        return repetition;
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
}
