package java.util.concurrent;

import jmlcheck.vm.Quiet;
import jmlcheck.vm.Vm;

/**
 * What a running ForkJoinTask has forked. A task that throws never gets to its joins, so whoever
 * reads its exception answers for those subtasks too.
 */
final class Forks {
    /** Innermost first. A thread uses only its own. */
    @Quiet private static Chain<Forks> running;

    private final Thread thread = Vm.currentThread();
    private final FutureWatch subtasks = new FutureWatch();

    private Forks() {}

    /** Null while futures are not watched. */
    static Forks begin() {
        if (!FutureWatch.isOn()) {
            return null;
        }
        running = new Chain<>(new Forks(), running);
        return running.first;
    }

    static void add(ForkJoinTask<?> subtask) {
        for (Chain<Forks> each = FutureWatch.isOn() ? running : null; each != null; each = each.rest) {
            if (each.first.thread == Vm.currentThread()) {
                each.first.subtasks.add(FutureWatch.of(subtask));
                return;
            }
        }
    }

    /** `failed` is the task if it threw, or else null. */
    static void end(Forks forks, ForkJoinTask<?> failed) {
        if (forks != null) {
            running = Chain.without(running, forks);
            if (failed != null) {
                FutureWatch.of(failed).add(forks.subtasks);
            }
        }
    }
}
