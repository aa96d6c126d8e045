package java.util.concurrent.locks;

import jmlcheck.vm.Vm;

/**
 * Makes a lock that the kernel does not manage count as one for contracts. The hold is shared, so
 * it excludes nobody. A thread has at most one, since another thread may do the unlocking.
 */
final class ContractHold {
    private ContractHold() {}

    static void take(Object token) {
        if (Vm.sharedHoldCount(token) == 0) {
            Vm.acquire(token, Vm.SHARED);
        }
    }

    static void drop(Object token) {
        if (Vm.sharedHoldCount(token) > 0) {
            Vm.releaseShared(token);
        }
    }
}
