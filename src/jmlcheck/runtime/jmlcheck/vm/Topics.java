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
    /** Who waits for an unfair lock. */
    public static final int LOCK_QUEUES = 5;
    public static final int CLOCK = 6;
    /** That a weak, soft or phantom reference exists. */
    public static final int REFERENCES = 20;
    public static final int LOG_LEVELS = 21;
}
