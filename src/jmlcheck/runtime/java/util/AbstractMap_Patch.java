package java.util;

import jmlcheck.vm.Quiet;

final class AbstractMap_Patch {
    @Quiet Set<?> keySet;
    @Quiet Collection<?> values;
}
