package java.lang;

import java.util.ArrayList;
import java.util.List;
import jmlcheck.vm.Internal;
import jmlcheck.vm.Topics;
import jmlcheck.vm.Vm;

/** It keeps no list of its subgroups, and has no priority limit. */
public class ThreadGroup implements Thread.UncaughtExceptionHandler {
    static final ThreadGroup MAIN = new ThreadGroup("main", new ThreadGroup("system", null));

    private final String name;
    private final ThreadGroup parent;
    @Internal private volatile boolean daemon;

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

    public final boolean isDaemon() {
        return daemon;
    }

    public final void setDaemon(boolean on) {
        Vm.assumption("A thread group is never destroyed, as from JDK 19 on.");
        daemon = on;
    }

    public boolean isDestroyed() {
        return false;
    }

    public final void checkAccess() {}

    public int activeCount() {
        boolean holdsAll = this == MAIN.parent || (this == MAIN && !Vm.tracked(Topics.OUTER_GROUPS));
        return holdsAll ? LiveThreads.count() : members(true).size();
    }

    public int enumerate(Thread[] threads) {
        return enumerate(threads, true);
    }

    public int enumerate(Thread[] threads, boolean recurses) {
        List<Thread> members = members(recurses);
        int count = Math.min(threads.length, members.size());
        for (int at = 0; at < count; at++) {
            threads[at] = members.get(at);
        }
        return count;
    }

    public final void interrupt() {
        for (Thread each : members(true)) {
            each.interrupt();
        }
    }

    private List<Thread> members(boolean recurses) {
        List<Thread> members = new ArrayList<>();
        for (Thread each : LiveThreads.ofPlatform()) {
            ThreadGroup group = each.group == null ? MAIN : each.group;
            if (recurses ? parentOf(group) : group == this) {
                members.add(each);
            }
        }
        return members;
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
