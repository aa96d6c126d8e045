package java.util.concurrent;

import java.util.function.Function;
import jmlcheck.harness.Scenario;
import jmlcheck.vm.Quiet;
import jmlcheck.vm.Topics;
import jmlcheck.vm.UsersMethods;
import jmlcheck.vm.Vm;

/**
 * Whether a future has been read, and the exception that it keeps until then. To read a future is
 * also to read its sources: the stages that it depends on, or the subtasks that it gave up on.
 *
 * <p>No future has a watch until some task has failed. Reading and failing give the same in either
 * order, so neither is an action.
 */
public final class FutureWatch {
    /** With fewer calls, a harness may not get from a submission to the method that reads it. */
    private static final int CALLS_TO_READ = 3;
    private static final int LONGEST_CHAIN = 64;

    /** Shared objects that clients were given, and through which they could still read a future. */
    @Quiet private static Chain<Object> withClients;

    @Quiet private boolean isRead;
    @Quiet private String unread;
    @Quiet private Chain<FutureWatch> sources;
    /** The stage whose completion shows that no failure is still to come; or null. */
    @Quiet private CompletableFuture<?> stage;

    FutureWatch() {}

    static boolean isOn() {
        return Vm.tracked(Topics.TASK_FAILURES) && Vm.mayChoose();
    }

    /** Null for anything but the JDK's futures. */
    static FutureWatch of(Object future) {
        if (future instanceof FutureTask<?> task) {
            return task.watch == null ? task.watch = new FutureWatch() : task.watch;
        } else if (future instanceof ForkJoinTask<?> task) {
            return task.watch == null ? task.watch = new FutureWatch() : task.watch;
        } else if (future instanceof CompletableFuture<?> stage) {
            CompletableFuture_Patch<?> patched = (CompletableFuture_Patch<?>) future;
            if (patched.watch == null) {
                patched.watch = new FutureWatch();
                patched.watch.stage = stage;
            }
            return patched.watch;
        }
        return null;
    }

    // Reading.

    /** Comes before the call's own action. A wait that gives up has still asked for the outcome. */
    static void read(Future<?> future) {
        if (isOn()) {
            of(future).read();
        }
    }

    private void read() {
        isRead = true;
        if (unread != null) {
            Vm.readFailure(unread);
            unread = null;
        }
        Chain<FutureWatch> each = sources;
        for (sources = null; each != null; each = each.rest) {
            each.first.read();
        }
    }

    /** For what a call returns to a generated harness: the futures in it are the client's to read. */
    public static void handOver(Object result) {
        if (isOn()) {
            handOver(result, null);
        }
    }

    /** Gives the objects seen so far. To look inside a shared one would be an action. */
    private static Chain<Object> handOver(Object object, Chain<Object> seen) {
        if (object == null || object instanceof String || Chain.contains(seen, object)) {
            return seen;
        }
        seen = new Chain<>(object, seen);
        FutureWatch watch = of(object);
        if (watch != null) {
            watch.read();
        } else if (!Vm.isPublished(object)) {
            for (int slot = 0; slot < Vm.slots(object); slot++) {
                seen = Vm.holdsReference(object, slot) ? handOver(Vm.getReference(object, slot), seen) : seen;
            }
        } else if (!(object instanceof Number || object instanceof Boolean || Chain.contains(withClients, object))) {
            withClients = new Chain<>(object, withClients);
        }
        return seen;
    }

    // Failing.

    static boolean counts(Throwable thrown) {
        return (thrown instanceof RuntimeException || thrown instanceof Error) && Vm.mayChoose();
    }

    /** The task of this future has thrown. */
    static void fail(Future<?> future, Throwable thrown) {
        if (!counts(thrown)) {
            return;
        }
        Vm.track(Topics.TASK_FAILURES);
        Vm.beginAtomic();
        FutureWatch failure = new FutureWatch();
        failure.keep(thrown);
        of(future).add(failure);
        Vm.endAtomic();
    }

    private void keep(Throwable thrown) {
        int line = Failures.lineOf(thrown);
        Throwable root = thrown;
        for (int depth = 0; depth < LONGEST_CHAIN && causeOf(root) != null; depth++) {
            root = causeOf(root);
            line = Failures.lineOf(root) == 0 ? line : Failures.lineOf(root);
        }
        String outer = describe(thrown);
        String inner = describe(root);
        unread = new String(outer.endsWith(inner) ? outer : outer + ", caused by " + inner);
        Vm.keepFailure(unread, line, Scenario.mostCalls() == 0 || Scenario.mostCalls() >= CALLS_TO_READ);
    }

    // The program goes on, so these two must run none of the user's code.

    private static Throwable causeOf(Throwable thrown) {
        return UsersMethods.overrides(thrown, "getCause") ? null : thrown.getCause();
    }

    private static String describe(Throwable thrown) {
        String message = UsersMethods.overrides(thrown, "getMessage") ? null : thrown.getMessage();
        return thrown.getClass().getName() + (message == null ? "" : ": " + message);
    }

    // Sources.

    void add(FutureWatch source) {
        if (isRead) {
            source.read();
        } else if (source != this && !Chain.contains(sources, source)) {
            sources = new Chain<>(source, withoutRead(sources));
        }
    }

    private static Chain<FutureWatch> withoutRead(Chain<FutureWatch> all) {
        if (all == null) {
            return null;
        }
        return all.first.isRead ? withoutRead(all.rest) : new Chain<>(all.first, withoutRead(all.rest));
    }

    /** For a stage that is about to be made from these. Null while futures are not watched. */
    static FutureWatch after(Object... stages) {
        if (!isOn()) {
            return null;
        }
        FutureWatch link = new FutureWatch();
        Vm.beginAtomic();
        for (Object each : stages) {
            link.follow(each);
        }
        Vm.endAtomic();
        return link;
    }

    /** For a stage whose function is given this one's exception. */
    static FutureWatch handling(CompletableFuture<?> source) {
        read(source);
        return after();
    }

    private void follow(Object source) {
        if (source instanceof CompletableFuture && !of(source).isSpent(null)) {
            add(of(source));
        }
    }

    /** Drops the sources that can hold no failure, or a chain that is added to for ever would grow. */
    private boolean isSpent(Chain<FutureWatch> path) {
        if (Chain.contains(path, this)) {
            return false;
        }
        for (Chain<FutureWatch> each = sources; each != null; each = each.rest) {
            if (each.first.isSpent(new Chain<>(this, path))) {
                sources = Chain.without(sources, each.first);
            }
        }
        return isRead || (unread == null && sources == null && stage != null && stage.result != null);
    }

    /** The stage that a composing function returns is a source too. */
    static <T, S> Function<T, S> following(FutureWatch link, Function<T, S> function) {
        if (link == null || function == null) {
            return function;
        }
        return value -> {
            S inner = function.apply(value);
            if (inner instanceof CompletableFuture) {
                link.add(of(inner));
            }
            return inner;
        };
    }

    /** Gives the new stage its sources, and what its function threw if that has run already. */
    static <F extends CompletableFuture<?>> F link(FutureWatch link, F stage) {
        if (link != null) {
            link.stage = stage;
            of(stage).add(link);
            if (!Vm.isPublished(stage) && stage.result instanceof CompletableFuture.AltResult outcome) {
                claim(stage, outcome);
            }
        }
        return stage;
    }

    /** Later stages share the outcome, but only the first has thrown. */
    static void claim(CompletableFuture<?> stage, CompletableFuture.AltResult outcome) {
        CompletableFuture$AltResult_Patch patched = (CompletableFuture$AltResult_Patch) (Object) outcome;
        Throwable thrown = patched.unclaimed;
        if (thrown != null) {
            patched.unclaimed = null;
            fail(stage, thrown);
        }
    }
}
