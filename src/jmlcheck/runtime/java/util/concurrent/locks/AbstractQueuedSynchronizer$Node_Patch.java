package java.util.concurrent.locks;

import jmlcheck.vm.Internal;

/** Lock state. */
final class AbstractQueuedSynchronizer$Node_Patch {
    @Internal AbstractQueuedSynchronizer.Node prev;
    @Internal AbstractQueuedSynchronizer.Node next;
    @Internal Thread waiter;
    @Internal int status;
}
