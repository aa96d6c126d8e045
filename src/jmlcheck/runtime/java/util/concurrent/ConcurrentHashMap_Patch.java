package java.util.concurrent;

import jmlcheck.vm.Quiet;

final class ConcurrentHashMap_Patch {
    @Quiet Object keySet;
    @Quiet Object values;
    @Quiet Object entrySet;
}
