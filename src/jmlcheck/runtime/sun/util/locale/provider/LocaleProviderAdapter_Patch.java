package sun.util.locale.provider;

import java.util.Locale;

/** There is one source of locale data, the default one. */
abstract class LocaleProviderAdapter_Patch {
    static {}

    public static LocaleProviderAdapter getAdapter(Class<?> provider, Locale locale) {
        return getResourceBundleBased();
    }

    public static LocaleProviderAdapter forType(LocaleProviderAdapter.Type type) {
        return getResourceBundleBased();
    }

    public static LocaleProviderAdapter forJRE() {
        return getResourceBundleBased();
    }

    public static LocaleProviderAdapter getResourceBundleBased() {
        return (LocaleProviderAdapter) (Object) new CldrAdapter();
    }
}
