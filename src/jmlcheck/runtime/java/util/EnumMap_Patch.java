package java.util;

import jmlcheck.vm.Quiet;

final class EnumMap_Patch {
    @Quiet Set<?> entrySet;
}
