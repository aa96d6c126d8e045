package java.util;

import java.util.concurrent.ConcurrentMap;
import jmlcheck.vm.NoCache;

abstract class Calendar_Patch {
    private static ConcurrentMap<?, ?> cachedLocaleData;

    private static void afterInitialiser() {
        cachedLocaleData = new NoCache<>();
    }
}
