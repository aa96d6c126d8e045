package java.lang;

/** A name, a parent and a handler. It keeps no list of its threads, and has no priority limit. */
public class ThreadGroup implements Thread.UncaughtExceptionHandler {
    static final ThreadGroup MAIN = new ThreadGroup("main", new ThreadGroup("system", null));

    private final String name;
    private final ThreadGroup parent;

    private ThreadGroup(String name, ThreadGroup parent) {
        this.name = name;
        this.parent = parent;
    }

    public ThreadGroup(String name) {
        this(name, Thread.currentThread().getThreadGroup());
    }

    public ThreadGroup(ThreadGroup parent, String name) {
        this(name, java.util.Objects.requireNonNull(parent));
    }

    public final String getName() {
        return name;
    }

    public final ThreadGroup getParent() {
        return parent;
    }

    public final int getMaxPriority() {
        return Thread.MAX_PRIORITY;
    }

    public final boolean parentOf(ThreadGroup group) {
        return group != null && (group == this || parentOf(group.parent));
    }

    @Override
    public void uncaughtException(Thread thread, Throwable thrown) {
        Uncaught.passOn(parent, thread, thrown);
    }

    @Override
    public String toString() {
        return getClass().getName() + "[name=" + name + ",maxpri=" + Thread.MAX_PRIORITY + "]";
    }
}
