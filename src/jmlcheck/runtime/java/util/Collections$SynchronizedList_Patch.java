package java.util;

import jmlcheck.vm.Quiet;

final class Collections$SynchronizedList_Patch {
    @Quiet List<?> reversedView;
}
