package java.lang;

import java.util.Objects;
import java.util.concurrent.ThreadFactory;
import jmlcheck.vm.Internal;
import jmlcheck.vm.Topics;
import jmlcheck.vm.Vm;

/** What Thread.ofPlatform and Thread.ofVirtual give. B is the interface that its setters return. */
@SuppressWarnings("unchecked")
abstract class ThreadBuilder<B extends Thread.Builder> implements Cloneable {
    static final class Virtual extends ThreadBuilder<Thread.Builder.OfVirtual>
            implements Thread.Builder.OfVirtual {
        @Override
        Thread make(Runnable task, String name, boolean inherits) {
            return new Thread.Virtual(task, name == null ? "" : name, inherits);
        }
    }

    static final class Platform extends ThreadBuilder<Thread.Builder.OfPlatform>
            implements Thread.Builder.OfPlatform {
        private ThreadGroup group;
        private Boolean daemon;
        private int priority;

        @Override
        public OfPlatform group(ThreadGroup group) {
            this.group = Objects.requireNonNull(group);
            return this;
        }

        @Override
        public OfPlatform daemon(boolean on) {
            daemon = on;
            return this;
        }

        @Override
        public OfPlatform priority(int priority) {
            require(priority >= Thread.MIN_PRIORITY && priority <= Thread.MAX_PRIORITY);
            this.priority = priority;
            return this;
        }

        @Override
        public OfPlatform stackSize(long bytes) {
            require(bytes >= 0);
            return this;
        }

        @Override
        Thread make(Runnable task, String name, boolean inherits) {
            Thread thread = new Thread(group, task, name, inherits);
            if (daemon != null) {
                thread.setDaemon(daemon);
            }
            if (priority != 0) {
                thread.setPriority(priority);
            }
            return thread;
        }
    }

    private static final long UNNUMBERED = -1;

    private String name;
    @Internal private long number = UNNUMBERED;
    private boolean inherits = true;
    private Thread.UncaughtExceptionHandler handler;

    abstract Thread make(Runnable task, String name, boolean inherits);

    static void require(boolean isValid) {
        if (!isValid) {
            throw new IllegalArgumentException();
        }
    }

    public B name(String name) {
        this.name = Objects.requireNonNull(name);
        number = UNNUMBERED;
        return (B) this;
    }

    public B name(String prefix, long start) {
        Objects.requireNonNull(prefix);
        require(start >= 0);
        name = prefix;
        number = start;
        return (B) this;
    }

    public B inheritInheritableThreadLocals(boolean inherits) {
        this.inherits = inherits;
        return (B) this;
    }

    public B uncaughtExceptionHandler(Thread.UncaughtExceptionHandler handler) {
        this.handler = Objects.requireNonNull(handler);
        return (B) this;
    }

    public Thread unstarted(Runnable task) {
        Thread thread = make(Objects.requireNonNull(task), nextName(), inherits);
        if (handler != null) {
            thread.setUncaughtExceptionHandler(handler);
        }
        return thread;
    }

    public Thread start(Runnable task) {
        Thread thread = unstarted(task);
        thread.start();
        return thread;
    }

    public ThreadFactory factory() {
        try {
            return ((ThreadBuilder<B>) clone())::unstarted;
        } catch (CloneNotSupportedException impossible) {
            throw new AssertionError(impossible);
        }
    }

    private String nextName() {
        if (!Vm.tracked(Topics.THREAD_NAMES) || number == UNNUMBERED) {
            return name;
        }
        Vm.beginAtomic();
        long own = number++;
        Vm.endAtomic();
        return name + own;
    }
}
