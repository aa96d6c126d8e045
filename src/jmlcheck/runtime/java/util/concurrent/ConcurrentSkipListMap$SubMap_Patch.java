package java.util.concurrent;

import jmlcheck.vm.Quiet;

final class ConcurrentSkipListMap$SubMap_Patch {
    @Quiet Object keySetView;
    @Quiet Object valuesView;
    @Quiet Object entrySetView;
}
