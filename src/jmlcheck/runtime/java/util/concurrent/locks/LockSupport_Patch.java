package java.util.concurrent.locks;

import jmlcheck.vm.Refusal;

final class LockSupport_Patch {
    static {
        Refusal.of("parking a thread (LockSupport)");
    }
}
