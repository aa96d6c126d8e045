package java.lang;

import jmlcheck.vm.Quiet;

final class StringBuffer_Patch {
    @Quiet private String toStringCache;
}
