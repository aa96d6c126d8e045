package java.util.concurrent.locks;

import jmlcheck.vm.Internal;

/** Lock state. */
final class AbstractQueuedSynchronizer$ConditionNode_Patch {
    @Internal AbstractQueuedSynchronizer.ConditionNode nextWaiter;
}
