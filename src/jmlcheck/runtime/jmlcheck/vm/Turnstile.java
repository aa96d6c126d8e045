package jmlcheck.vm;

import java.util.ArrayList;
import java.util.List;

/** A line of waiting threads in which only the first can go on, as in the JDK's synchronizers. */
public abstract class Turnstile {
    private static final class Waiter {
        final Gauge turn = new Gauge();
        final int request;
        @Internal Thread thread = Vm.tracked(Topics.THREAD_LIST) ? Vm.currentThread() : null;
        @Internal volatile Waiter next;

        Waiter(int request) {
            this.request = request;
        }
    }

    @Internal private volatile Waiter first;

    /** Whether the request could be granted now. */
    protected abstract boolean admits(int request);

    /** Whether a newcomer goes ahead of those who wait. */
    protected abstract boolean passesLine(int request);

    /** Waits for its turn and begins an atomic section, which {@link #leave} must end. */
    public final int enter(int request, int mode, long nanos) {
        Vm.beginAtomic();
        if (admits(request) && (first == null || passesLine(request))) {
            return Vm.DONE;
        }
        if ((mode & Vm.TIMED) != 0 && nanos <= 0) {
            return Vm.TIMED_OUT;
        }
        Waiter waiter = new Waiter(request);
        replace(null, waiter);
        Vm.endAtomic();
        int outcome = Waits.begin(waiter.turn, 1, mode, nanos);
        replace(waiter, waiter.next);
        return outcome;
    }

    /** Ends an atomic section that may have changed what is admitted. */
    public final void leave() {
        if (first != null) {
            first.turn.level = admits(first.request) ? 1 : 0;
        }
        Vm.endAtomic();
    }

    public final int length() {
        Vm.beginAtomic();
        int length = 0;
        for (Waiter each = first; each != null; each = each.next) {
            length++;
        }
        Vm.endAtomic();
        return length;
    }

    /** The newest first, as the JDK lists them. */
    public final List<Thread> threads() {
        Vm.track(Topics.THREAD_LIST);
        List<Thread> threads = new ArrayList<>();
        Vm.beginAtomic();
        for (Waiter each = first; each != null; each = each.next) {
            threads.add(0, each.thread);
        }
        Vm.endAtomic();
        return threads;
    }

    private void replace(Waiter old, Waiter replacement) {
        if (first == old) {
            first = replacement;
            return;
        }
        Waiter before = first;
        while (before.next != old) {
            before = before.next;
        }
        before.next = replacement;
    }
}
