package jmlcheck.harness;

/** What the translator knows of a generated harness's calls, and the numbers that it gives to values. */
final class Catalog {
    private Catalog() {}

    // A call is a method, or a way to make the object, with one choice of arguments.

    /** The methods' calls are numbered from 0, the makers follow, and then comes the last look. */
    static native int methodCalls();

    static native int makerCalls();

    /** Which method or maker the call is of. */
    static native int branchOf(int call);

    /** Which value of its pool a parameter gets. */
    static native int choiceOf(int call, int position);

    /** The number of the group of methods that one thread keeps to itself, or -1. */
    static native int groupOf(int call);

    /** Whether some parameter could take what it returns. */
    static native boolean givesArguments(int call);

    /** Whether one of its arguments is the first of a thread's earlier results. */
    static native boolean takesResult(int call);

    /** The same call by a thread that made only the earlier calls whose bits are set. */
    static native int withoutGaps(int call, int kept);

    /** The search's parameter that says whether the call's method is atomic. */
    static native int switchOf(int call);

    /** As {@link Mishaps} numbers them. */
    static native int mishapOf(int call);

    static native String callBackText(int call);

    // A menu lists the calls that one search offers.

    static native int offered(int menu, int course);

    static native int offer(int menu, int course, int index);

    /** Whether the prefix is one call that is made again and again. */
    static native boolean repeats(int menu);

    static native boolean mayStopAfter(int repetitions);

    /** Whether the clients get the launcher's last result. */
    static native boolean handsOver(int menu);

    static native boolean hasSecond(int menu);

    /** Whether a client would call a result of this class. */
    static native boolean isHandle(Class<?> type);

    /** Whether several threads would. */
    static native boolean isShareable(Class<?> type);

    /** Whether a client could run code of the class that the harness cannot. */
    static native boolean hasOutsideCalls();

    /** Whether a client holds a synchronizer that a call could wait for. */
    static native boolean hasOutsideSignals();

    /** Whether a client could change what a polling call reads, other than by those calls. */
    static native boolean hasOutsideValues();

    /** The object starts a thread. */
    static native int noteBackgroundThread();

    static native boolean isSynchronizer(Class<?> type);

    static final int DECLARED = 0;
    static final int EXCUSABLE = 1;

    /** One of the above, or else it is a violation. */
    static native int classify(int call, Class<?> thrown, boolean isDeliberate);

    static native String excuse(int call, Class<?> thrown);

    // Equal values get equal numbers.

    /** What a void method gives. */
    static native int nothing();

    static native int absent();

    static native int primitive(Class<?> box, long bits);

    static native int text(String text);

    static native int constant(Class<?> type, String name);

    /** The object under test is -1. */
    static native int shared(int index);

    static native int thrown(Class<?> type);

    /** An object, before any of its parts is added. */
    static native int instance(Class<?> type);

    static native int withPart(int whole, int part, boolean isOrdered);

    /** A primitive in a field, or in any element of an array. */
    static native int bits(Class<?> type, int slot, long bits);

    static native int field(Class<?> type, int slot, int value);

    /** The object that lies so many levels further out. */
    static native int outer(int levels);

    // A part of the final state is a value with a title.

    static native int titled(int title, int value);

    static native int title(String text);

    static native int stateTitle();

    static native int sharedTitle(int index);

    static native int queryTitle(int call);

    /** The key is made of the call's thread and index. */
    static native int resultTitle(int key);

    static native String whyNotCompared(int title);

    static native String spelling(int value);

    /** Whether a client should keep the call's result, which no pool has anyway. */
    static native boolean keeps(int call, int value);

    /** An array, or an object that is or extends one of the JDK's with state. */
    static final int LIBRARY = 0;
    /** Of the program's own classes, with an equals. */
    static final int VALUE = 1;
    /** One with none, so which instance it is matters. */
    static final int ENTITY = 2;
    /** A lock, thread, pool or exception: only its class and which instance it is matter. */
    static final int MACHINERY = 3;

    static native int shape(Class<?> type);

    static native boolean isOfJdk(Class<?> type);

    /** Whether it matters that two calls gave the same instance, and not just equal ones. */
    static native boolean hasIdentity(Class<?> type);

    static native boolean isCompared(Class<?> type, int slot, boolean onlyIfRead);
}
