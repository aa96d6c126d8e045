import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;

/** Each model, call by call. Any other thread is joined at once, so there is one outcome. */
public class Models {
    interface Action {
        void run() throws Exception;
    }

    static void say(Object... values) {
        for (Object value : values) System.out.print(value + " ");
        System.out.println();
    }

    static void attempt(Action... actions) {
        for (Action action : actions) {
            try {
                action.run();
                say("returned");
            } catch (Exception e) {
                say(e.getClass().getName());
            }
        }
    }

    /** Runs each action with the flag set, and shows whether the action cleared it. */
    static void interrupted(Action... actions) {
        for (Action action : actions) {
            Thread.currentThread().interrupt();
            attempt(action);
            say(Thread.interrupted());
        }
    }

    static void finish(Thread thread) throws InterruptedException {
        thread.start();
        thread.join();
    }

    static class Sheep implements Cloneable {
        final long tag = 1L << 40;
        double weight = -0.5;
        byte age = -3;
        int[] wool = {1};

        Object copy() throws CloneNotSupportedException {
            return clone();
        }
    }

    static class Lamb extends Sheep {
        char initial = 'L';
    }

    static void objects() throws Exception {
        Lamb lamb = new Lamb();
        Lamb twin = (Lamb) lamb.copy();
        say(twin == lamb, twin.equals(lamb), twin.weight, twin.age, twin.initial, twin.wool == lamb.wool);
        say(lamb.hashCode() == System.identityHashCode(lamb), System.identityHashCode(null),
                lamb.toString().equals("Models$Lamb@" + Integer.toHexString(lamb.hashCode())));
        String[][] nested = {{"a"}};
        say(nested.clone()[0] == nested[0], nested.clone().getClass(), new float[] {1.5f}.clone()[0]);
        attempt(() -> new Models().clone(), lamb::wait, lamb::notify, lamb::notifyAll);
        interrupted(lamb::wait);
        synchronized (lamb) {
            attempt(() -> lamb.wait(-1), () -> lamb.wait(0, -1), () -> lamb.wait(1, 1_000_000),
                    lamb::notify, lamb::notifyAll);
            interrupted(lamb::wait, () -> lamb.wait(1));
            say(Thread.holdsLock(lamb), Thread.holdsLock(twin));
        }
        attempt(() -> Thread.holdsLock(null));
    }

    enum Side { LEFT }

    private record Point(int x) {}

    static void classes() {
        class Local {}
        Class<?>[] types = {
            int.class, void.class, Object.class, String[].class, long[][].class, Lamb.class,
            Action.class, Side.class, Point.class, Point[].class, Local.class, Local[].class,
            new Sheep() {}.getClass(), java.util.Map.Entry.class, java.util.ArrayList.class
        };
        for (Class<?> type : types) {
            say(type, type.getName(), type.getSimpleName(), type.getCanonicalName(),
                    type.getTypeName(), type.getPackageName(), type.descriptorString(),
                    type.getSuperclass(), Arrays.toString(type.getInterfaces()), type.getModifiers(),
                    type.getComponentType(), type.isArray(), type.isPrimitive(), type.isInterface(),
                    type.isEnum(), type.isRecord(), type.isAnonymousClass(), type.isInstance("s"),
                    type.isInstance(null), Arrays.toString(type.getEnumConstants()));
            for (Class<?> other : types) System.out.print(type.isAssignableFrom(other) ? 1 : 0);
        }
        say(Integer.TYPE == int.class, "".getClass() == String.class, int.class.arrayType());
        attempt(() -> Number.class.cast(1), () -> Number.class.cast(""), () -> int.class.cast(null),
                () -> Lamb.class.asSubclass(Sheep.class), () -> Sheep.class.asSubclass(Lamb.class),
                () -> Object.class.isAssignableFrom(null));
        int[][] grid = (int[][]) Array.newInstance(int.class, 2, 3);
        say(Arrays.deepToString(grid), Array.getLength(grid), Array.newInstance(Side.class, 1).getClass());
        attempt(() -> Array.newInstance(void.class, 1), () -> Array.newInstance(null, 1),
                () -> Array.newInstance(int.class, -1), () -> Array.newInstance(int.class, 0, -1),
                () -> Array.newInstance(int.class), () -> Array.getLength(""));
    }

    static class Sealed extends Exception {
        Sealed() {
            super("sealed", null, false, false);
        }

        @Override
        public String getLocalizedMessage() {
            return "local";
        }
    }

    static void throwables() {
        Throwable root = new Error();
        Throwable outer = new Exception(root);
        Throwable open = new RuntimeException("open");
        say(root, root.getMessage(), root.getCause(), outer, outer.getCause() == root, new Sealed(),
                new Throwable((Throwable) null), new NullPointerException().getMessage());
        attempt(() -> outer.initCause(open), () -> open.initCause(open), () -> open.initCause(null),
                () -> open.initCause(root), () -> open.addSuppressed(open),
                () -> open.addSuppressed(null), () -> open.addSuppressed(root),
                () -> open.addSuppressed(outer), () -> open.setStackTrace(new StackTraceElement[1]));
        open.getSuppressed()[0] = null;
        Sealed sealed = new Sealed();
        sealed.addSuppressed(root);
        say(Arrays.toString(open.getSuppressed()), sealed.getSuppressed().length,
                sealed.getStackTrace().length, open.fillInStackTrace() == open);
        outer.setStackTrace(new StackTraceElement[0]);
        root.setStackTrace(new StackTraceElement[0]);
        outer.printStackTrace(System.out);
    }

    static void system() throws Exception {
        int[] ints = {0, 1, 2, 3, 4, 5};
        System.arraycopy(ints, 0, ints, 2, 4);
        System.arraycopy(ints, 3, ints, 2, 3);
        Object[] mixed = {"a", null, 1, "b"};
        String[] strings = {"w", "x", "y", "z"};
        attempt(() -> System.arraycopy(mixed, 0, strings, 0, 4),
                () -> System.arraycopy(ints, 0, new long[6], 0, 0),
                () -> System.arraycopy(ints, 0, mixed, 0, 0),
                () -> System.arraycopy("", 0, "", 0, 0),
                () -> System.arraycopy("", 0, null, 0, 0),
                () -> System.arraycopy(ints, -1, ints, 0, 1),
                () -> System.arraycopy(ints, 0, ints, 0, -1),
                () -> System.arraycopy(ints, 1, ints, 0, Integer.MAX_VALUE),
                () -> System.arraycopy(ints, 0, ints, 1, 6),
                () -> System.arraycopy(ints, 6, ints, 6, 0),
                () -> System.arraycopy(ints, 7, ints, 0, 0));
        say(Arrays.toString(ints), Arrays.toString(strings), System.lineSeparator().length());
        System.out.print(true);
        System.out.print('c');
        System.out.print(1);
        System.out.print(2L);
        System.out.print(0.1f);
        System.out.print(0.1);
        System.out.print(new char[] {'o', 'k'});
        System.out.print((String) null);
        System.out.print((Object) null);
        System.out.println(false);
        System.out.println('d');
        System.out.println(3);
        System.out.println(4L);
        System.out.println(0.2f);
        System.out.println(0.2);
        System.out.println(new char[] {'n', 'o'});
        System.out.append("abc", 1, 2).append(null).append('!').write('A');
        System.out.write(new byte[] {66, 67, 10});
        System.out.flush();
        attempt(() -> System.out.print((char[]) null));
        System.exit(0);
        say("after the exit");
    }

    static void threads() throws Exception {
        Thread main = Thread.currentThread();
        Thread first = new Thread(() -> say("in", Thread.currentThread().getName()));
        Thread named = new Thread(null, null, "named", 0);
        say(main.getName(), first.getName(), named.getName(), new Thread().getName(), main.isAlive(),
                main.isDaemon(), main.getPriority(), first.isAlive(), first.getId() != main.getId());
        first.run();
        first.join();
        first.setName("renamed");
        finish(first);
        say(first.isAlive(), first.getUncaughtExceptionHandler());
        attempt(first::start, main::start, () -> main.setDaemon(true), () -> first.setDaemon(true),
                () -> first.setName(null), () -> new Thread((String) null), () -> first.join(-1),
                () -> first.join(0, 1_000_000), () -> first.join(1, 1), () -> named.setPriority(11),
                () -> Thread.sleep(-1), () -> Thread.sleep(0, -1), () -> Thread.sleep(1),
                () -> TimeUnit.MICROSECONDS.sleep(5), () -> main.join(1), Thread::yield);
        interrupted(() -> Thread.sleep(0), () -> TimeUnit.SECONDS.sleep(1), first::join, named::join,
                main::join, () -> main.join(5), () -> say(main.isInterrupted()));
        Thread parent = new Thread("parent") {
            @Override
            public void run() {
                Thread child = new Thread();
                say(Thread.currentThread() == this, child.isDaemon(), child.getPriority(), isInterrupted());
            }
        };
        parent.setDaemon(true);
        parent.setPriority(3);
        parent.interrupt();
        finish(parent);
    }

    static void handlers() throws Exception {
        Runnable failing = () -> { throw new IllegalStateException("failed"); };
        say(Thread.getDefaultUncaughtExceptionHandler());
        Thread.setDefaultUncaughtExceptionHandler((t, e) -> say("default", t.getName(), e));
        finish(new Thread(failing, "plain"));
        Thread own = new Thread(failing, "own");
        Thread.UncaughtExceptionHandler previous = own.getUncaughtExceptionHandler();
        own.setUncaughtExceptionHandler((t, e) -> {
            say("own", t == Thread.currentThread(), e);
            previous.uncaughtException(t, e);
            throw new Error("ignored");
        });
        finish(own);
        failing.run();
    }

    static void threadLocals() throws Exception {
        ThreadLocal<String> plain = new ThreadLocal<>();
        ThreadLocal<String> supplied = ThreadLocal.withInitial(() -> {
            say("supplying");
            return "initial";
        });
        ThreadLocal<String> inherited = new InheritableThreadLocal<>() {
            @Override
            protected String childValue(String parent) {
                return parent + "'s child";
            }
        };
        say(plain.get(), supplied.get(), supplied.get());
        plain.set("main");
        supplied.set(null);
        inherited.set("main");
        Runnable show = () -> {
            say(plain.get(), supplied.get(), inherited.get());
            plain.set("other");
        };
        Thread heir = new Thread(show);
        inherited.set("changed");
        finish(heir);
        finish(new Thread(null, show, "disinherited", 0, false));
        say(plain.get(), supplied.get(), inherited.get());
        supplied.remove();
        show.run();
        attempt(() -> ThreadLocal.withInitial(null));
    }

    static void locks() throws Exception {
        for (ReentrantLock lock : new ReentrantLock[] {new ReentrantLock(), new ReentrantLock(true)}) {
            Condition ready = lock.newCondition();
            say(lock.isFair(), lock.isLocked(), lock.getHoldCount(), lock.toString().endsWith("[Unlocked]"));
            attempt(lock::unlock, ready::await, ready::awaitUninterruptibly, ready::signal,
                    ready::signalAll, () -> ready.awaitNanos(1), () -> lock.hasWaiters(ready),
                    () -> lock.hasWaiters(null), () -> lock.tryLock(1, null),
                    () -> lock.getWaitQueueLength(new ReentrantLock().newCondition()));
            interrupted(ready::await, lock::lockInterruptibly, () -> lock.tryLock(1, TimeUnit.DAYS),
                    lock::lock, lock::tryLock, lock::lockInterruptibly, ready::await,
                    () -> ready.awaitNanos(1), () -> ready.await(1, TimeUnit.DAYS));
            lock.lockInterruptibly();
            say(lock.tryLock(0, TimeUnit.DAYS), lock.getHoldCount(), lock.isHeldByCurrentThread(),
                    lock.isLocked(), Thread.holdsLock(lock), lock.hasWaiters(ready),
                    lock.getWaitQueueLength(ready), lock.hasQueuedThreads(), lock.getQueueLength(),
                    lock.toString().endsWith("[Locked by thread main]"));
            attempt(ready::signal, ready::signalAll, ready::notify);
            finish(new Thread(() -> {
                synchronized (lock) {
                    say(lock.tryLock(), lock.isLocked(), lock.isHeldByCurrentThread());
                }
                attempt(lock::unlock, () -> say(lock.tryLock(1, TimeUnit.MILLISECONDS)));
            }));
            while (lock.isHeldByCurrentThread()) lock.unlock();
            say(lock.isLocked());
        }
    }

    static void atomics() {
        AtomicInteger i = new AtomicInteger(Integer.MAX_VALUE);
        say(i.incrementAndGet(), i.getAndDecrement(), i.getAndSet(5), i.getAndIncrement(),
                i.decrementAndGet(), i.getAndAdd(3), i.addAndGet(-1), i.compareAndSet(0, 1),
                i.compareAndSet(7, 300), i.compareAndExchange(0, 1), i.compareAndExchange(300, 200),
                i.getAndUpdate(x -> x + 1), i.updateAndGet(x -> x * 2),
                i.getAndAccumulate(2, (x, y) -> x - y), i.accumulateAndGet(3, (x, y) -> x / y),
                i.weakCompareAndSetVolatile(0, 1), i.byteValue(), i.intValue(), i.longValue(),
                i.floatValue(), i.doubleValue(), i, new AtomicInteger().get());
        AtomicLong j = new AtomicLong(Long.MAX_VALUE);
        say(j.incrementAndGet(), j.getAndDecrement(), j.getAndSet(5), j.getAndIncrement(),
                j.decrementAndGet(), j.getAndAdd(3), j.addAndGet(-1), j.compareAndSet(0, 1),
                j.compareAndSet(7, 300), j.compareAndExchange(0, 1), j.compareAndExchange(300, 1L << 40),
                j.getAndUpdate(x -> x + 1), j.updateAndGet(x -> x * 2),
                j.getAndAccumulate(2, (x, y) -> x - y), j.accumulateAndGet(3, (x, y) -> x / y),
                j.intValue(), j.longValue(), j.floatValue(), j.doubleValue(), j, new AtomicLong().get());
        AtomicBoolean z = new AtomicBoolean();
        say(z.get(), z.compareAndSet(true, true), z.compareAndSet(false, true), z.getAndSet(false),
                z.compareAndExchange(true, true), z.compareAndExchange(false, true), z);
        AtomicReference<String> r = new AtomicReference<>("a");
        say(r.compareAndSet(new String("a"), "b"), r.compareAndSet("a", null), r.getAndSet("c"),
                r.compareAndExchange("x", "y"), r.compareAndExchange("c", "d"),
                r.getAndUpdate(x -> x + 1), r.updateAndGet(x -> x + 2),
                r.getAndAccumulate("3", String::concat), r.accumulateAndGet("4", String::concat), r,
                new AtomicReference<>());
        i.set(1);
        j.set(2);
        z.set(false);
        r.set("e");
        attempt(() -> i.updateAndGet(x -> x / (x - 1)));
        say(i, j, z, r);
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "objects" -> objects();
            case "classes" -> classes();
            case "throwables" -> throwables();
            case "system" -> system();
            case "threads" -> threads();
            case "handlers" -> handlers();
            case "thread-locals" -> threadLocals();
            case "locks" -> locks();
            case "atomics" -> atomics();
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}
