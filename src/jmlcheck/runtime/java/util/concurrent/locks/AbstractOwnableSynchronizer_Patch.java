package java.util.concurrent.locks;

import jmlcheck.vm.Internal;
import jmlcheck.vm.Vm;

/** For contracts, the exclusive owner of a synchronizer holds a lock. */
final class AbstractOwnableSynchronizer_Patch {
    @Internal private Thread exclusiveOwnerThread;
    @Internal private Object token;

    protected final void setExclusiveOwnerThread(Thread thread) {
        ThreadStatus.noteUnjudgedLock();
        Vm.beginAtomic();
        exclusiveOwnerThread = thread;
        if (token == null) {
            token = new Object();
            Vm.label(token, "a synchronizer");
        }
        if (thread == Vm.currentThread()) {
            ContractHold.take(token);
        } else {
            ContractHold.drop(token);
        }
        Vm.endAtomic();
    }
}
