package java.lang;

import jmlcheck.vm.Quiet;

/** An immutable list of threads, whose empty list is null. */
final class ThreadChain {
    /** Not final, since a report would name the thread after a final field that holds it. */
    @Quiet Thread thread;
    final ThreadChain next;

    private ThreadChain(Thread thread, ThreadChain next) {
        this.thread = thread;
        this.next = next;
    }

    static boolean has(ThreadChain list, Thread thread) {
        return list != null && (list.thread == thread || has(list.next, thread));
    }

    static ThreadChain append(ThreadChain list, Thread thread) {
        return list == null ? new ThreadChain(thread, null) : new ThreadChain(list.thread, append(list.next, thread));
    }

    /** The thread must be in the list. */
    static ThreadChain without(ThreadChain list, Thread thread) {
        return list.thread == thread ? list.next : new ThreadChain(list.thread, without(list.next, thread));
    }
}
