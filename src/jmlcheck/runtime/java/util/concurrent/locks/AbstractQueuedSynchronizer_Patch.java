package java.util.concurrent.locks;

import jmlcheck.vm.Internal;

/** The JDK's own code runs. Its fields, and those of its nodes, are lock state. */
final class AbstractQueuedSynchronizer_Patch {
    @Internal int state;
    @Internal AbstractQueuedSynchronizer.Node head;
    @Internal AbstractQueuedSynchronizer.Node tail;
}
