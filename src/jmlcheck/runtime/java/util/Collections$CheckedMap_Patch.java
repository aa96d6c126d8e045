package java.util;

import jmlcheck.vm.Quiet;

final class Collections$CheckedMap_Patch {
    @Quiet Set<?> entrySet;
}
