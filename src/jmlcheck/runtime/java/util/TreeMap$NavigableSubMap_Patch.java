package java.util;

import jmlcheck.vm.Quiet;

final class TreeMap$NavigableSubMap_Patch {
    @Quiet NavigableMap<?, ?> descendingMapView;
    @Quiet TreeMap.NavigableSubMap<?, ?>.EntrySetView entrySetView;
    @Quiet TreeMap.KeySet<?> navigableKeySetView;
}
