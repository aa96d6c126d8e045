package jmlcheck.vm;

/** The checker's primitives. The translator turns each call into one BIR instruction. */
public final class Vm {
    private Vm() {}

    // Modes of acquire, await and join. They combine with |.

    /** Gives INTERRUPTED if the thread's flag is set, on arrival or later. The caller clears it. */
    public static final int INTERRUPTIBLE = 1;
    /** May give TIMED_OUT whenever it would block. */
    public static final int TIMED = 2;
    /** A thread that cannot have the lock, or gives up an await, joins the queue that {@link #queued} sees. */
    public static final int QUEUED = 4;
    /** With QUEUED: the lock goes to the longest waiter. */
    public static final int FAIR = 8;
    /** For contracts, no lock is taken and no wait ends. */
    public static final int UNCOUNTED = 16;
    /** A hold for reading. It excludes only exclusive holds, even the same thread's later ones. */
    public static final int SHARED = 32;
    /** For awaitLevel: may give TIMED_OUT for no reason, which never rescues a deadlock. */
    public static final int SPURIOUS = 64;
    /** With FAIR: a newcomer passes the queue, but a SHARED one lets an exclusive head go first. */
    public static final int BARGES = 128;
    /** For await: its time is up as it begins, so it has no spurious wake-up. */
    public static final int ELAPSED = 512;
    /**
     * Times a length, and in place of TIMED: it gives TIMED_OUT only if the wait could not end
     * otherwise. Of several such guards, the shortest runs out first.
     */
    public static final int GUARD = 1024;

    // Their results.
    public static final int DONE = 0;
    public static final int TIMED_OUT = 1;
    public static final int INTERRUPTED = 2;

    // Whom wake wakes.
    public static final int ANY = 0;
    public static final int FIRST = 1;
    public static final int ALL = 2;

    // Postures.
    public static final int MOVING = 0;
    public static final int ENTERING = 1;
    public static final int WAITING = 2;
    public static final int WOKEN = 3;
    public static final int GAVE_UP = 4;

    /** Takes the object's re-entrant monitor, the one that {@code synchronized} takes. */
    public static native int acquire(Object lock, int mode);

    /** Like await and wake, throws IllegalMonitorStateException unless the lock is held. */
    public static native void release(Object lock);

    /** The current thread's holds. It is no action. */
    public static native int holdCount(Object lock);

    public static native void releaseShared(Object lock);

    public static native int sharedHoldCount(Object lock);

    /** The SHARED holds of all threads. */
    public static native int sharers(Object lock);

    public static native Thread owner(Object lock);

    /** How many threads are in the lock's queue. */
    public static native int queued(Object lock);

    /** How many threads await the condition. */
    public static native int waiting(Object condition);

    /** Gives up all holds, waits for a wake or a spurious wake-up, and takes them back. */
    public static native int await(Object lock, Object condition, int mode);

    public static native void wake(Object lock, Object condition, int whom);

    /**
     * Blocks until the level is at least the threshold. Whatever it gives, it has then begun an
     * atomic section, which the caller must end. INTERRUPTED wins over DONE.
     */
    public static native int awaitLevel(Gauge gauge, int mode, long threshold);

    /**
     * Redoes the entries of the pending calls that have not written yet: all of them, as after a
     * wait, or only those that hold no lock that they took, as before an atomic write.
     */
    public static native void redoEntries(boolean evenIfLocking);

    /** A task starts, whose writes will be the pending calls' own. Their entries are no longer redone. */
    public static native void delegate();

    /** Publishes the thread and runs its {@code runThread()}. May be inside an atomic section. */
    public static native void start(Thread thread, boolean daemon);

    public static native int join(Thread thread, int mode);

    public static native boolean isAlive(Thread thread);

    /**
     * Whether it is in a lock's queue, in await, or needs its lock back after that. From the first
     * call on, monitors have queues too. In any other queue, a thread is MOVING for one more step.
     */
    public static native int posture(Thread thread);

    /** The condition that it awaits, or else the lock whose queue it is in, or null. */
    public static native Object awaited(Thread thread);

    /** Whether this thread is no daemon, and no other can move. It is an action. */
    public static native boolean isLastToMove();

    /** Whether the time-out of a wait that begins now was written in a test class or a main. */
    public static native boolean mayGuard();

    /** Marks a round of a timer. If those alone are endless, the kernel tracks ENDLESS_ROUNDS. */
    public static native void round();

    /** False if another thread needs a lock that this one holds, or it is in loops that all have an exit. */
    public static native boolean mayStay();

    public static native Thread currentThread();

    /** An action with no effect. */
    public static native void pause();

    /** Makes one action of everything up to endAtomic. Sections nest, and must not block. */
    public static native void beginAtomic();

    public static native void endAtomic();

    /** False in a clause and in a JDK class's initialiser, which may not choose or block. */
    public static native boolean mayChoose();

    /** Every value from low to high, inclusive. Low must not exceed high. */
    public static native int choose(int low, int high);

    /** Drops the path as one that breaks an assumption. */
    public static native void drop();

    /** Ends the program normally. */
    public static native void halt();

    /** Initialises the harness's class and calls its main. */
    public static native void callMain(String[] arguments);

    /** The innermost line of the user's code, exceptions' constructors apart, as a number; or 0. */
    public static native int here();

    /** Ends the path with a violation of kind {@code exception} at a line that came from here(). */
    public static native void uncaught(int line, String description);

    /**
     * The new string stands for an exception from that line. It is a violation if it becomes garbage
     * or the program ends before {@link #readFailure}; and, if asked, when no path reads any
     * failure of that line.
     */
    public static native void keepFailure(String description, int line, boolean somePathMustRead);

    public static native void readFailure(String description);

    /** Ends the path with a violation of kind {@code assertion} at the user's line. */
    public static native void failAssertion(String message);

    /** Ends the check with the verdict {@code error} at the user's line. */
    public static native void unsupported(String message);

    /** Lists an assumption in the result. */
    public static native void assumption(String text);

    /** Lists a bound of the search in the result. */
    public static native void bound(String text);

    /** Turns a pass into {@code inconclusive}, with this reason and the user's line. */
    public static native void incomplete(String reason);

    /** Gives the object a name in reports. It is no action and leaves nothing in the state. */
    public static native void label(Object object, String name);

    /** Console output. It is no action and leaves nothing in the state. */
    public static native void print(String text);

    /**
     * Whether any path has called track with this topic, from 0 to 31. A model leaves a detail out
     * of the state until then.
     */
    public static native boolean tracked(int topic);

    /** The first call for a topic starts the search again, with the topic tracked throughout. */
    public static native void track(int topic);

    /** Whether other threads can reach it. It is no action. */
    public static native boolean isPublished(Object object);

    /** Counts, for contracts only, as a write to the object's first field. It is no action. */
    public static native void countWrite(Object object);

    // The steps of an optimistic read.
    public static final int BEGIN = 0;
    public static final int VALIDATE = 1;
    public static final int LOCK = 2;

    /**
     * The reads after a BEGIN are no races if the thread goes on to VALIDATE them, or gives them up
     * for the LOCK. It is no action. The method that the program calls must do the BEGIN itself.
     */
    public static native void optimistic(Object lock, int step);

    /** A number that no other object has had on this path. Mirrored, all come in the opposite order. */
    public static native int identity(Object object, boolean isMirrored);

    /** The live references whose referent is not strongly reachable, or null if there is none. It is an action. */
    public static native Object[] weaklyHolding();

    /** As {@link Host#traceElement}, for the frame so many calls further out. Null past the outermost. */
    public static native String[] frame(int depth);

    /** As {@link #frame}, for any thread, where its last transition has left it. It is an action. */
    public static native String[] frameOf(Thread thread, int depth);

    /** Says in a trace what the environment does. It is no action and leaves nothing in the state. */
    public static native void narrate(String text);

    public static native Class<?> classOf(Object object);

    /** Initialises the enum class and calls its values(). */
    public static native Object[] enumValues(Class<?> type);

    public static native Object newArray(Class<?> arrayClass, int length);

    /** A new object of the same class and length, with every slot zero. */
    public static native Object blankCopy(Object object);

    // A slot is an element of an array, or a field of any other object.

    public static native int slots(Object object);

    public static native boolean holdsReference(Object object, int slot);

    public static native long getBits(Object object, int slot);

    public static native void setBits(Object object, int slot, long bits);

    public static native Object getReference(Object object, int slot);

    /** Throws ArrayStoreException as an array store does. */
    public static native void setReference(Object object, int slot, Object value);

    public static native long doubleBits(double value);

    public static native double bitsDouble(long bits);

    public static native int floatBits(float value);

    public static native float bitsFloat(int bits);

    // For a generated harness.

    /** Any number below the count. Scenario names the moments that it can wait for. */
    public static native int chooseCall(int count, int when);

    /**
     * The kernel counts the calls that this thread chooses, and lets it choose so many. The thread has
     * just been started. Its choice is -1 when it is to make no more.
     */
    public static native void allowCalls(Thread client, int calls);

    public static native int callsMade();

    /** Lists an exception that was taken for a result. */
    public static native void excuse(String text);

    /** An odd event begins a call. Gives 0, or the monitor's objection. */
    public static native long record(long event);

    /** Fixed for one search. Under a main or a test, all are zero. */
    public static native int parameter(int index);

    /** Ends a path that no client would take. */
    public static native void reject();

    /** Ends the path with a violation of kind {@code linearizability}. */
    public static native void failLinearizability();

    // For clauses only.

    /** What instance fields and elements lead to from the root, root included; none for null. */
    public static native Object[] reachable(Object root);

    /** The range of a quantifier over this class. */
    public static native Object[] instances(Class<?> type);

    /** The monitors that this thread shares, or else those that it has to itself. */
    public static native Object[] heldLocks(boolean shared);

    public static native boolean isConfined(Object object);

    public static native boolean isProtected(Object object, boolean mustHoldNow);
}
