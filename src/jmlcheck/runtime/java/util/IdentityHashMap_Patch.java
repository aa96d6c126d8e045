package java.util;

import jmlcheck.vm.Quiet;

final class IdentityHashMap_Patch {
    @Quiet Set<?> entrySet;
}
