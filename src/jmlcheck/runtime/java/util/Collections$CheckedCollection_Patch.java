package java.util;

import jmlcheck.vm.Quiet;

final class Collections$CheckedCollection_Patch {
    @Quiet Object[] zeroLengthElementArray;
}
