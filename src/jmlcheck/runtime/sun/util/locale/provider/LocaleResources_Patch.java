package sun.util.locale.provider;

import java.util.Locale;
import java.util.concurrent.ConcurrentMap;
import jmlcheck.vm.NoCache;
import jmlcheck.vm.Refusal;
import jmlcheck.vm.Replaces;
import sun.util.resources.LocaleData;

final class LocaleResources_Patch {
    // The rest of the real initialiser serves tracing and skeletons.
    private static final Object NULLOBJECT = new Object();

    private final Locale locale;
    private final LocaleData localeData;
    private final LocaleProviderAdapter.Type type;
    private final ConcurrentMap<?, ?> cache;

    @Replaces
    LocaleResources_Patch(ResourceBundleBasedAdapter adapter, Locale locale) {
        this.locale = locale;
        localeData = adapter.getLocaleData();
        type = LocaleProviderAdapter.Type.CLDR;
        cache = new NoCache<>();
    }

    private void removeEmptyReferences() {}

    public String getLocalizedPattern(String skeleton, String calendar) {
        throw Refusal.of("a date format from a skeleton");
    }
}
