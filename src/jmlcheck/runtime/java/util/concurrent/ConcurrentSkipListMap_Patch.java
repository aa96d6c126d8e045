package java.util.concurrent;

import jmlcheck.vm.Internal;
import jmlcheck.vm.Quiet;

final class ConcurrentSkipListMap_Patch {
    @Quiet Object keySet;
    @Quiet Object values;
    @Quiet Object entrySet;
    @Quiet Object descendingMap;

    // Queries update these too, which is no write for a contract.
    @Internal Object head;
    @Internal Object adder;
}
