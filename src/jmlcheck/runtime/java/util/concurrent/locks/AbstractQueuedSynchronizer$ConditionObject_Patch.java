package java.util.concurrent.locks;

import jmlcheck.vm.Internal;

/** Lock state. */
final class AbstractQueuedSynchronizer$ConditionObject_Patch {
    @Internal AbstractQueuedSynchronizer.ConditionNode firstWaiter;
    @Internal AbstractQueuedSynchronizer.ConditionNode lastWaiter;
}
