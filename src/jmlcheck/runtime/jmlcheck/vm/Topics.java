package jmlcheck.vm;

/** Details that the models leave out of the state until a program shows interest in them. */
public final class Topics {
    private Topics() {}

    /**
     * That start, join and a thread's end use the monitor of the Thread object. The kernel tracks
     * this one itself, when such a monitor is first taken.
     */
    public static final int THREAD_MONITORS = 0;
    public static final int THREAD_NAMES = 1;
    public static final int THREAD_IDS = 2;
    public static final int THREAD_PRIORITIES = 3;
    public static final int UNCAUGHT_HANDLERS = 4;
    public static final int INTERRUPTS = 27;
    /** Each thread's permit. */
    public static final int PARKING = 28;
    /** That a permit can be lost in a lock or a wait. */
    public static final int USER_PARKING = 22;
    /** Who waits for an unfair semaphore. */
    public static final int SEMAPHORE_QUEUES = 23;
    /** That the pools of Executors are ThreadPoolExecutors. */
    public static final int POOL_CLASSES = 24;
    /** When scheduled tasks are due. */
    public static final int TASK_DELAYS = 25;
    /** How many tasks a pool is running and has run. */
    public static final int POOL_STATISTICS = 26;
    /** Which futures are read, once some task has failed. */
    public static final int TASK_FAILURES = 30;
    /** Who waits for an unfair lock. */
    public static final int LOCK_QUEUES = 5;
    public static final int CLOCK = 6;
    /** How many threads are alive. */
    public static final int THREAD_COUNT = 29;
    /** Which threads are alive. */
    public static final int THREAD_LIST = 31;
    /** How many threads have started, and how many were alive at once. */
    public static final int THREAD_STATISTICS = 32;
    /** That some thread is outside the main thread's group and its subgroups. */
    public static final int OUTER_GROUPS = 36;
    /** That some thread has a context class loader other than the system's. */
    public static final int CONTEXT_LOADERS = 37;
    /** What each thread waits for. */
    public static final int THREAD_STATES = 33;
    /** That the program looks for deadlocks itself. */
    public static final int DEADLOCK_QUERIES = 34;
    /** When the last thread that is no daemon ends. */
    public static final int SHUTDOWN_HOOKS = 35;
    /** That printing takes the stream's monitor. */
    public static final int CONSOLE_LOCK = 7;
    /** That the count of a shared ConcurrentHashMap is read, and that one goes down. */
    public static final int COUNTS_READ = 44;
    public static final int COUNTS_FALL = 45;
    /** That a weak, soft or phantom reference exists. */
    public static final int REFERENCES = 20;
    /** That some object is asked for its identity hash. */
    public static final int IDENTITY_HASHES = 12;
    /** That identity hashes may come in either order. */
    public static final int HASH_ORDER = 13;
    /** That Set.of and Map.of may iterate in either direction. */
    public static final int IMMUTABLE_ORDER = 14;
    /** The frames in which each exception was made. */
    public static final int STACK_TRACES = 15;
    /** That the rounds of a timer alone make the states endless. The kernel tracks this one itself. */
    public static final int ENDLESS_ROUNDS = 16;
    /** That the states are too many even with the usual bound on rounds. The kernel tracks it too. */
    public static final int FEWER_ROUNDS = 17;
    public static final int LOG_LEVELS = 21;
    /** That the program can read back what it prints or logs. */
    public static final int READABLE_OUTPUT = 60;
    /** What each thread has put into its logging context. */
    public static final int LOG_CONTEXT = 61;
    /** The handlers and filters of java.util.logging. */
    public static final int LOG_HANDLERS = 62;
    /** That some path makes so many wide random draws that they may be endless. */
    public static final int ENDLESS_DRAWS = 51;
    /** That the harness is a JUnit test. */
    public static final int TESTS = 19;
    /** That the test starts a thread. */
    public static final int TEST_THREADS = 50;
    /** The calls that mocks have had, their order across mocks, and the lines that made them. */
    public static final int MOCK_CALLS = 57;
    public static final int MOCK_ORDER = 58;
    public static final int MOCK_PLACES = 59;

    /** That pre-emptions are bounded, so a sleeping thread must give way. The kernel tracks it. */
    public static final int PREEMPTIONS = 63;

    // The kernel's waits.cpp knows these four too.
    /** That a generated call can wait for ever. */
    public static final int FURTHER_CALLS = 40;
    /** That a real client could run code of the class that the harness cannot. */
    public static final int OUTSIDE_CALLS = 43;
    /** That it holds a synchronizer that a call could wait for. */
    public static final int OUTSIDE_SIGNALS = 41;
    /** That it could change what a polling call reads. */
    public static final int OUTSIDE_VALUES = 42;
}
