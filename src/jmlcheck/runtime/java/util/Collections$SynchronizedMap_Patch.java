package java.util;

import jmlcheck.vm.Quiet;

final class Collections$SynchronizedMap_Patch {
    @Quiet Set<?> keySet;
    @Quiet Set<?> entrySet;
    @Quiet Collection<?> values;
}
