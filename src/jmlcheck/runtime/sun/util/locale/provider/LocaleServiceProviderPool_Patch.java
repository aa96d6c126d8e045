package sun.util.locale.provider;

import java.util.Locale;
import jmlcheck.vm.Refusal;

final class LocaleServiceProviderPool_Patch {
    static {}

    public static LocaleServiceProviderPool getPool(Class<?> provider) {
        throw Refusal.of("locale data other than that of numbers and dates");
    }

    public static Locale[] getAllAvailableLocales() {
        throw Refusal.of("listing the locales");
    }
}
