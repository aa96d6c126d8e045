package java.lang;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import jmlcheck.harness.Scenario;
import jmlcheck.vm.Clock;
import jmlcheck.vm.Gauge;
import jmlcheck.vm.Host;
import jmlcheck.vm.Internal;
import jmlcheck.vm.Orders;
import jmlcheck.vm.Quiet;
import jmlcheck.vm.Rounds;
import jmlcheck.vm.TestRun;
import jmlcheck.vm.Topics;
import jmlcheck.vm.Vm;
import jmlcheck.vm.Waits;

/**
 * A thread. No constructor runs for the main thread, so every field's zero is the value
 * that the main thread has. Names, ids and priorities stay zero in all threads until the program
 * reads one, which keeps threads that run the same code symmetric.
 */
public class Thread implements Runnable {
    public static final int MIN_PRIORITY = 1;
    public static final int NORM_PRIORITY = 5;
    public static final int MAX_PRIORITY = 10;

    private static final byte STARTED = 0;
    private static final byte NEW = 1;
    /** Used only while THREAD_MONITORS is tracked. Otherwise the kernel knows who has ended. */
    private static final byte ENDED = 2;

    @FunctionalInterface
    public interface UncaughtExceptionHandler {
        void uncaughtException(Thread thread, Throwable thrown);
    }

    public enum State { NEW, RUNNABLE, BLOCKED, WAITING, TIMED_WAITING, TERMINATED }

    public interface Builder {
        Builder name(String name);
        Builder name(String prefix, long start);
        Builder inheritInheritableThreadLocals(boolean inherits);
        Builder uncaughtExceptionHandler(UncaughtExceptionHandler handler);
        Thread unstarted(Runnable task);
        Thread start(Runnable task);
        ThreadFactory factory();

        interface OfVirtual extends Builder {
            OfVirtual name(String name);
            OfVirtual name(String prefix, long start);
            OfVirtual inheritInheritableThreadLocals(boolean inherits);
            OfVirtual uncaughtExceptionHandler(UncaughtExceptionHandler handler);
        }

        interface OfPlatform extends Builder {
            OfPlatform name(String name);
            OfPlatform name(String prefix, long start);
            OfPlatform inheritInheritableThreadLocals(boolean inherits);
            OfPlatform uncaughtExceptionHandler(UncaughtExceptionHandler handler);
            OfPlatform group(ThreadGroup group);
            OfPlatform priority(int priority);
            OfPlatform stackSize(long bytes);
            OfPlatform daemon(boolean on);

            default OfPlatform daemon() {
                return daemon(true);
            }
        }
    }

    /** A daemon that always has a carrier. */
    static final class Virtual extends Thread {
        private static final ThreadGroup GROUP = new ThreadGroup(ThreadGroup.MAIN.getParent(), "VirtualThreads");

        Virtual(Runnable task, String name, boolean inherits) {
            super(GROUP, task, name, inherits);
            Vm.assumption("A virtual thread finds a carrier, even while others spin or are pinned by a library.");
            super.daemon = true;
            super.priorityAboveNormal = 0;
        }

        /** Only starting it runs its task. */
        @Override
        public void run() {}

        @Override
        public String toString() {
            return "VirtualThread[#" + threadId() + (getName().isEmpty() ? "" : ",") + getName() + "]";
        }
    }

    private record ContextLoader(ClassLoader loader) {}

    @Internal private static int namesGiven;
    @Internal private static int idsGiven;
    @Internal private static UncaughtExceptionHandler defaultHandler;

    private final Runnable task;
    /** Null for the main group. */
    final ThreadGroup group;
    private final int idAboveMain;
    /** The kernel reads this for interruptible operations. */
    @Internal boolean interrupted;
    @Internal private byte phase;
    @Internal private boolean daemon;
    /** Fixed before the thread runs, so that its children inherit it without an action. */
    @Quiet private boolean runsAsDaemon;
    @Internal private int priorityAboveNormal;
    @Internal private String name;
    @Internal private UncaughtExceptionHandler handler;
    /** Null for the system class loader. */
    @Internal private ContextLoader context;
    @Quiet ThreadLocal.Binding locals;
    @Quiet private Gauge permit;
    @Quiet ThreadStatus status;
    /** For {@link Rounds}. */
    @Quiet private int clockStage;
    @Quiet private int rounds;

    public Thread() {
        this(null, null, null, true);
    }

    public Thread(Runnable task) {
        this(null, task, null, true);
    }

    public Thread(String name) {
        this(null, null, checked(name), true);
    }

    public Thread(Runnable task, String name) {
        this(null, task, checked(name), true);
    }

    public Thread(ThreadGroup group, Runnable task) {
        this(group, task, null, true);
    }

    public Thread(ThreadGroup group, String name) {
        this(group, null, checked(name), true);
    }

    public Thread(ThreadGroup group, Runnable task, String name) {
        this(group, task, checked(name), true);
    }

    public Thread(ThreadGroup group, Runnable task, String name, long stackSize) {
        this(group, task, checked(name), true);
    }

    public Thread(ThreadGroup group, Runnable task, String name, long stackSize, boolean inherits) {
        this(group, task, checked(name), inherits);
    }

    Thread(ThreadGroup group, Runnable task, String givenName, boolean inheritsLocals) {
        Thread parent = Vm.currentThread();
        this.task = task;
        this.group = group == null ? parent.group : group == ThreadGroup.MAIN ? null : group;
        makeDetails();
        Vm.label(this, givenName);
        phase = NEW;
        daemon = parent.runsAsDaemon;
        idAboveMain = Vm.tracked(Topics.THREAD_IDS) ? nextId() : 0;
        if (Vm.tracked(Topics.THREAD_NAMES)) {
            name = givenName == null ? nextName() : givenName;
        }
        if (Vm.tracked(Topics.THREAD_PRIORITIES)) {
            priorityAboveNormal = parent.priorityAboveNormal;
        }
        if (Vm.tracked(Topics.CONTEXT_LOADERS) && (inheritsLocals || alwaysInheritsLoader())) {
            context = parent.context;
        }
        if (inheritsLocals && parent.locals != null) {
            locals = parent.locals.inherited();
        }
    }

    private static boolean alwaysInheritsLoader() {
        return Integer.parseInt(SystemProperties.initial("java.specification.version")) < 19;
    }

    private static String checked(String name) {
        if (name == null) {
            throw new NullPointerException("a thread's name cannot be null");
        }
        return name;
    }

    private static int nextId() {
        Vm.beginAtomic();
        int id = ++idsGiven;
        Vm.endAtomic();
        return id;
    }

    private static String nextName() {
        Vm.beginAtomic();
        int number = namesGiven++;
        Vm.endAtomic();
        return "Thread-" + number;
    }

    // Life cycle. The kernel calls runMain and runThread.

    private void runMain() {
        makeDetails();
        LiveThreads.add(this);
        Orders.choose();
        try {
            Vm.callMain(arguments());
        } catch (Throwable thrown) {
            Uncaught.dispatch(this, thrown);
        }
        finish();
    }

    private static String[] arguments() {
        String[] arguments = new String[Host.argumentCount()];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = new String(Host.argument(i));
        }
        return arguments;
    }

    private void runThread() {
        try {
            if (isVirtual()) {
                task.run();
            } else {
                run();
            }
        } catch (Throwable thrown) {
            Rounds.doubtFailure();
            Uncaught.dispatch(this, thrown);
        }
        finish();
    }

    private void finish() {
        if (locals != null) {
            locals = null;
        }
        LiveThreads.remove(this);
        if (usesMonitor()) {
            synchronized (this) {
                phase = ENDED;
                notifyAll();
            }
        }
        if (Vm.tracked(Topics.SHUTDOWN_HOOKS) && !runsAsDaemon) {
            ShutdownHooks.noteEnd();
        }
    }

    @Override
    public void run() {
        if (task != null) {
            task.run();
        }
    }

    public void start() {
        if (usesMonitor()) {
            Vm.acquire(this, Vm.UNCOUNTED);
            try {
                launch();
            } finally {
                Vm.release(this);
            }
        } else {
            launch();
        }
    }

    private void launch() {
        Vm.beginAtomic();
        boolean isNew = phase == NEW;
        if (isNew) {
            phase = STARTED;
            runsAsDaemon = daemon;
            LiveThreads.add(this);
            if (Vm.tracked(Topics.SHUTDOWN_HOOKS) && !daemon) {
                ShutdownHooks.noteStart();
            }
            Scenario.noteStart(this);
            TestRun.noteStart(this);
            // JUnit waits for no thread that a test leaves behind.
            Vm.start(this, daemon || Vm.tracked(Topics.TESTS));
        }
        Vm.endAtomic();
        if (!isNew) {
            throw new IllegalThreadStateException();
        }
    }

    /** The JVM starts, joins and ends a thread under its monitor. Few programs can tell. */
    private static boolean usesMonitor() {
        return Vm.tracked(Topics.THREAD_MONITORS);
    }

    public static int activeCount() {
        return Vm.currentThread().getThreadGroup().activeCount();
    }

    public static int enumerate(Thread[] threads) {
        return Vm.currentThread().getThreadGroup().enumerate(threads);
    }

    public final boolean isAlive() {
        return usesMonitor() ? phase == STARTED : Vm.isAlive(this);
    }

    public final void join() throws InterruptedException {
        awaitEnd(0, false);
    }

    public final void join(long millis) throws InterruptedException {
        join(millis, 0);
    }

    public final void join(long millis, int nanos) throws InterruptedException {
        int mode = timeoutMode(millis, nanos);
        long timeout = toNanos(millis, nanos);
        Clock.Deadline deadline = Clock.after(timeout, mode);
        if (!awaitEnd(Waits.within(mode, timeout), mode != 0)) {
            Clock.reach(deadline);
        }
    }

    public final boolean join(Duration duration) throws InterruptedException {
        boolean waits = !duration.isNegative() && !duration.isZero();
        if (phase == NEW) {
            throw new IllegalThreadStateException("the thread has not been started");
        }
        long timeout = TimeUnit.NANOSECONDS.convert(duration);
        Clock.Deadline deadline = Clock.after(timeout);
        if (waits && !awaitEnd(Waits.within(Vm.TIMED, timeout), true)) {
            Clock.reach(deadline);
        }
        return !isAlive();
    }

    private boolean awaitEnd(int mode, boolean isTimed) throws InterruptedException {
        mode |= Vm.INTERRUPTIBLE;
        if (usesMonitor()) {
            return succeeded(awaitEndUnderMonitor(mode | ThreadStatus.expect(isTimed, false)));
        }
        return succeeded(Vm.tracked(Topics.THREAD_STATES) ? ThreadStatus.join(this, mode, isTimed) : Vm.join(this, mode));
    }

    private int awaitEndUnderMonitor(int mode) {
        Vm.acquire(this, Vm.UNCOUNTED);
        int outcome = Vm.DONE;
        while (outcome == Vm.DONE && phase == STARTED) {
            outcome = Vm.await(this, this, mode | Vm.UNCOUNTED);
        }
        Vm.release(this);
        return outcome;
    }

    static boolean succeeded(int outcome) throws InterruptedException {
        if (outcome == Vm.INTERRUPTED) {
            interrupted();
            throw new InterruptedException();
        }
        return outcome == Vm.DONE;
    }

    static long toNanos(long millis, int nanos) {
        return millis < Long.MAX_VALUE / 1_000_000 ? millis * 1_000_000 + nanos : Long.MAX_VALUE;
    }

    /** Checks a time-out, and gives the mode of a wait or join for which zero means for ever. */
    static int timeoutMode(long millis, int nanos) {
        if (millis < 0) {
            throw new IllegalArgumentException("timeout value is negative");
        }
        if (nanos < 0 || nanos > 999_999) {
            throw new IllegalArgumentException("nanosecond timeout value out of range");
        }
        return millis == 0 && nanos == 0 ? 0 : Vm.TIMED;
    }

    // The current thread.

    public static Thread currentThread() {
        return Vm.currentThread();
    }

    public static void yield() {
        Vm.pause();
    }

    public static void onSpinWait() {
        Vm.pause();
    }

    public static void sleep(long millis) throws InterruptedException {
        sleep(millis, 0);
    }

    public static void sleep(long millis, int nanos) throws InterruptedException {
        timeoutMode(millis, nanos);
        sleepFor(toNanos(millis, nanos));
    }

    private static void sleepFor(long nanos) throws InterruptedException {
        Clock.Deadline deadline = Clock.after(nanos);
        ThreadStatus.beginWait(true, null);
        if (Waits.isEndless(nanos)) {
            Waits.awaitNothing(Vm.INTERRUPTIBLE);
        }
        Waits.holdBackLongSleep(nanos);
        Scenario.rest();
        Rounds.awaitTurn(Vm.INTERRUPTIBLE);
        if (interrupted()) {
            ThreadStatus.endWait();
            throw new InterruptedException("sleep interrupted");
        }
        Clock.reach(deadline);
        ThreadStatus.endWait();
    }

    public static void sleep(Duration duration) throws InterruptedException {
        if (!duration.isNegative()) {
            sleepFor(TimeUnit.NANOSECONDS.convert(duration));
        }
    }

    public static boolean holdsLock(Object lock) {
        if (lock == null) {
            throw new NullPointerException();
        }
        return Vm.holdCount(lock) > 0;
    }

    // Thread-local values, for pools.

    /** Whether making a thread here may run a childValue of the user's. */
    public static boolean bequeathsByUsersCode() {
        for (ThreadLocal.Binding each = Vm.currentThread().locals; each != null; each = each.next) {
            if (each.variable instanceof InheritableThreadLocal && !Host.isJdkClass(each.variable.getClass())) {
                return true;
            }
        }
        return false;
    }

    /** For the current thread, or one that has not started. */
    public static void mayLoseLocals(Thread thread) {
        if (thread.locals != null && Vm.choose(0, 1) == 1) {
            thread.locals = null;
        }
    }

    // Permits, for LockSupport.

    private void makeDetails() {
        if (Vm.tracked(Topics.THREAD_STATES)) {
            status = new ThreadStatus();
        }
        if (Vm.tracked(Topics.PARKING)) {
            permit = new Gauge();
            Vm.label(permit, "an unpark");
        }
    }

    public static int clockStage() {
        return Vm.currentThread().clockStage;
    }

    public static void setClockStage(int stage) {
        Vm.currentThread().clockStage = stage;
    }

    public static int rounds() {
        return Vm.currentThread().rounds;
    }

    public static void setRounds(int count) {
        Vm.currentThread().rounds = count;
    }

    public static Gauge permitOf(Thread thread) {
        Vm.track(Topics.PARKING);
        return thread.permit;
    }

    /** A platform thread that has not started misses it. */
    public static void grantPermit(Thread thread) {
        Gauge permit = permitOf(thread);
        Vm.beginAtomic();
        if (thread.phase != NEW || thread.isVirtual()) {
            permit.level = 1;
        }
        Vm.endAtomic();
    }

    // Interrupts.

    public void interrupt() {
        Vm.track(Topics.INTERRUPTS);
        interrupted = true;
    }

    public boolean isInterrupted() {
        return interrupted;
    }

    public static boolean interrupted() {
        Thread current = Vm.currentThread();
        Vm.beginAtomic();
        boolean wasSet = current.interrupted;
        if (wasSet) {
            current.interrupted = false;
        }
        Vm.endAtomic();
        return wasSet;
    }

    // Attributes.

    public final boolean isDaemon() {
        return daemon;
    }

    public final void setDaemon(boolean on) {
        if (isVirtual() && !on) {
            throw new IllegalArgumentException("'false' not legal for virtual threads");
        }
        Vm.beginAtomic();
        boolean alive = phase != NEW && isAlive();
        if (!alive) {
            daemon = on;
        }
        Vm.endAtomic();
        if (alive) {
            throw new IllegalThreadStateException();
        }
    }

    public final boolean isVirtual() {
        return this instanceof Virtual;
    }

    public static Builder.OfVirtual ofVirtual() {
        return new ThreadBuilder.Virtual();
    }

    public static Builder.OfPlatform ofPlatform() {
        return new ThreadBuilder.Platform();
    }

    public static Thread startVirtualThread(Runnable task) {
        return ofVirtual().start(task);
    }

    public State getState() {
        if (this == Vm.currentThread()) {
            return State.RUNNABLE;
        }
        if (phase == NEW) {
            return State.NEW;
        }
        return isAlive() ? ThreadStatus.stateOf(this) : State.TERMINATED;
    }

    public StackTraceElement[] getStackTrace() {
        if (this == Vm.currentThread()) {
            return new Throwable().getStackTrace();
        }
        return isAlive() ? ThreadStacks.of(this) : new StackTraceElement[0];
    }

    public static Map<Thread, StackTraceElement[]> getAllStackTraces() {
        Map<Thread, StackTraceElement[]> stacks = new HashMap<>();
        Vm.beginAtomic();
        for (Thread each : LiveThreads.ofPlatform()) {
            stacks.put(each, ThreadStacks.of(each));
        }
        Vm.endAtomic();
        return stacks;
    }

    public final void checkAccess() {}

    public static void dumpStack() {
        new Exception("Stack trace").printStackTrace();
    }

    public ClassLoader getContextClassLoader() {
        ContextLoader given = Vm.tracked(Topics.CONTEXT_LOADERS) ? context : null;
        return given == null ? ClassLoader.getSystemClassLoader() : given.loader;
    }

    public void setContextClassLoader(ClassLoader loader) {
        boolean isUsual = loader == ClassLoader.getSystemClassLoader();
        if (!isUsual) {
            Vm.track(Topics.CONTEXT_LOADERS);
        }
        if (Vm.tracked(Topics.CONTEXT_LOADERS)) {
            context = isUsual ? null : new ContextLoader(loader);
        }
    }

    public final ThreadGroup getThreadGroup() {
        if (this != Vm.currentThread() && hasEnded()) {
            return null;
        }
        return group == null ? ThreadGroup.MAIN : group;
    }

    public final String getName() {
        Vm.track(Topics.THREAD_NAMES);
        String given = name;
        return given == null ? "main" : given;
    }

    public final void setName(String newName) {
        Vm.label(this, checked(newName));
        name = Vm.tracked(Topics.THREAD_NAMES) ? newName : null;
    }

    public long getId() {
        return threadId();
    }

    public final long threadId() {
        Vm.track(Topics.THREAD_IDS);
        Vm.assumption("Thread ids count up from 1, in the order in which threads are made.");
        return 1 + idAboveMain;
    }

    public final int getPriority() {
        Vm.track(Topics.THREAD_PRIORITIES);
        return NORM_PRIORITY + priorityAboveNormal;
    }

    public final void setPriority(int priority) {
        if (priority < MIN_PRIORITY || priority > MAX_PRIORITY) {
            throw new IllegalArgumentException();
        }
        boolean isKept = Vm.tracked(Topics.THREAD_PRIORITIES) && !isVirtual();
        priorityAboveNormal = isKept ? priority - NORM_PRIORITY : 0;
    }

    public static UncaughtExceptionHandler getDefaultUncaughtExceptionHandler() {
        return Vm.tracked(Topics.UNCAUGHT_HANDLERS) ? defaultHandler : null;
    }

    public static void setDefaultUncaughtExceptionHandler(UncaughtExceptionHandler newHandler) {
        Vm.track(Topics.UNCAUGHT_HANDLERS);
        defaultHandler = newHandler;
    }

    public UncaughtExceptionHandler getUncaughtExceptionHandler() {
        if (this != Vm.currentThread() && hasEnded()) {
            return null;
        }
        UncaughtExceptionHandler own = Vm.tracked(Topics.UNCAUGHT_HANDLERS) ? handler : null;
        return own != null ? own : group != null ? group : ThreadGroup.MAIN;
    }

    public void setUncaughtExceptionHandler(UncaughtExceptionHandler newHandler) {
        Vm.track(Topics.UNCAUGHT_HANDLERS);
        handler = newHandler;
    }

    private boolean hasEnded() {
        return phase != NEW && !isAlive();
    }

    @Override
    public String toString() {
        ThreadGroup own = getThreadGroup();
        return "Thread[" + getName() + "," + getPriority() + "," + (own == null ? "" : own.getName()) + "]";
    }

    @Override
    protected Object clone() throws CloneNotSupportedException {
        throw new CloneNotSupportedException();
    }
}
