package java.util.concurrent;

import jmlcheck.vm.Quiet;

final class ConcurrentSkipListMap_Patch {
    @Quiet Object keySet;
    @Quiet Object values;
    @Quiet Object entrySet;
    @Quiet Object descendingMap;
}
