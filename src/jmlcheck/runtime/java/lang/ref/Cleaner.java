package java.lang.ref;

import java.util.Objects;
import java.util.concurrent.ThreadFactory;
import jmlcheck.vm.Internal;
import jmlcheck.vm.Vm;

/** Unless it was given a factory, its thread starts only when there is something to clean. */
public final class Cleaner {
    public interface Cleanable {
        void clean();
    }

    private static final class Duty extends PhantomReference<Object> implements Cleanable {
        /** Null once somebody has begun to run it. */
        @Internal private volatile Runnable action;
        /** The next of those that are pending. */
        @Internal private volatile Duty older;

        Duty(Object object, ReferenceQueue<Object> queue, Runnable action) {
            super(object, queue);
            this.action = action;
        }

        @Override
        public void clean() {
            Vm.beginAtomic();
            Runnable due = action;
            if (due != null) {
                action = null;
                referent = null;
                queue = null;
                unlink();
            }
            Vm.endAtomic();
            if (due != null) {
                due.run();
            }
        }

        private void unlink() {
            if (pending == this) {
                pending = older;
            }
            for (Duty each = pending; each != null; each = each.older) {
                if (each.older == this) {
                    each.older = older;
                }
            }
            older = null;
        }
    }

    /** The JDK's own actions only free what no program can see any more, so they wait for clean(). */
    private static final class Manual implements Cleanable {
        @Internal private volatile Runnable action;

        Manual(Runnable action) {
            this.action = action;
        }

        @Override
        public void clean() {
            Vm.beginAtomic();
            Runnable due = action;
            action = null;
            Vm.endAtomic();
            if (due != null) {
                due.run();
            }
        }
    }

    private static final class Duties extends ReferenceQueue<Object> implements Runnable {
        @Internal private volatile boolean hasThread;

        @Override
        void add(Reference<?> reference) {
            super.add(reference);
            if (!hasThread) {
                hasThread = true;
                new VmThread("Cleaner-0", true) {
                    @Override
                    public void run() {
                        Duties.this.run();
                    }
                }.start();
            }
        }

        @Override
        public void run() {
            while (true) {
                try {
                    ((Duty) remove()).clean();
                } catch (Throwable ignored) {
                    // A cleaner ignores interrupts, and what an action throws.
                }
            }
        }
    }

    /** Keeps the duties reachable, whatever becomes of their cleaners. */
    @Internal private static volatile Duty pending;

    /** Null for the JDK's own cleaner. */
    private final Duties duties;

    private Cleaner(Duties duties) {
        this.duties = duties;
    }

    public static Cleaner create() {
        return new Cleaner(new Duties());
    }

    public static Cleaner create(ThreadFactory factory) {
        Duties duties = new Duties();
        duties.hasThread = true;
        Thread thread = Objects.requireNonNull(factory, "threadFactory").newThread(duties);
        thread.setDaemon(true);
        thread.start();
        return new Cleaner(duties);
    }

    /** For CleanerFactory alone. */
    public static Cleaner ofJdk() {
        return new Cleaner(null);
    }

    public Cleanable register(Object object, Runnable action) {
        Objects.requireNonNull(object, "obj");
        Objects.requireNonNull(action, "action");
        if (duties == null || !Vm.mayChoose()) {
            return new Manual(action);
        }
        Duty duty = new Duty(object, duties, action);
        Vm.beginAtomic();
        duty.older = pending;
        pending = duty;
        Collector.runUnasked();
        Vm.endAtomic();
        return duty;
    }
}
