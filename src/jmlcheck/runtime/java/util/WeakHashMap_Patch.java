package java.util;

import jmlcheck.vm.Quiet;

final class WeakHashMap_Patch {
    @Quiet Set<?> entrySet;
}
