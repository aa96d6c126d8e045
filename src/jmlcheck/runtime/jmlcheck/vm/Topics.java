package jmlcheck.vm;

/** Details that the models leave out of the state until a program shows interest in them. */
public final class Topics {
    private Topics() {}

    public static final int THREAD_NAMES = 0;
    public static final int THREAD_IDS = 1;
    public static final int THREAD_PRIORITIES = 2;
    /** That start, join and a thread's end use the monitor of the Thread object. */
    public static final int THREAD_MONITORS = 3;
    public static final int UNCAUGHT_HANDLERS = 4;
    /** Who waits for an unfair lock. */
    public static final int LOCK_QUEUES = 5;
}
