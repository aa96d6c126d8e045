package java.time.format;

import java.util.concurrent.ConcurrentMap;
import jmlcheck.vm.NoCache;

final class DateTimeFormatterBuilder$LocalizedPrinterParser_Patch {
    private static final ConcurrentMap<?, ?> FORMATTER_CACHE = new NoCache<>();
}
