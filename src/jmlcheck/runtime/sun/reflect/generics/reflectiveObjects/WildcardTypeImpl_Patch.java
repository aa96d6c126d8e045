package sun.reflect.generics.reflectiveObjects;

import jmlcheck.vm.Quiet;

final class WildcardTypeImpl_Patch {
    @Quiet Object[] upperBounds;
    @Quiet Object[] lowerBounds;
}
