package java.util;

import jmlcheck.vm.Quiet;

final class TreeMap_Patch {
    @Quiet TreeMap<?, ?>.EntrySet entrySet;
    @Quiet TreeMap.KeySet<?> navigableKeySet;
    @Quiet NavigableMap<?, ?> descendingMap;
}
