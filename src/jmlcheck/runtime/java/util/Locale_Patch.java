package java.util;

import jmlcheck.vm.Quiet;
import jmlcheck.vm.Vm;
import sun.util.locale.BaseLocale;
import sun.util.locale.BaseLocale_Patch;
import sun.util.locale.LocaleExtensions;

/** Locales as plain values: the real class shares and hashes them through caches. */
final class Locale_Patch {
    public static final Locale ENGLISH = constant("en", "");
    public static final Locale FRENCH = constant("fr", "");
    public static final Locale GERMAN = constant("de", "");
    public static final Locale ITALIAN = constant("it", "");
    public static final Locale JAPANESE = constant("ja", "");
    public static final Locale KOREAN = constant("ko", "");
    public static final Locale CHINESE = constant("zh", "");
    public static final Locale SIMPLIFIED_CHINESE = constant("zh", "CN");
    public static final Locale TRADITIONAL_CHINESE = constant("zh", "TW");
    public static final Locale FRANCE = constant("fr", "FR");
    public static final Locale GERMANY = constant("de", "DE");
    public static final Locale ITALY = constant("it", "IT");
    public static final Locale JAPAN = constant("ja", "JP");
    public static final Locale KOREA = constant("ko", "KR");
    public static final Locale UK = constant("en", "GB");
    public static final Locale US = constant("en", "US");
    public static final Locale CANADA = constant("en", "CA");
    public static final Locale CANADA_FRENCH = constant("fr", "CA");
    public static final Locale ROOT = constant("", "");
    public static final Locale CHINA = SIMPLIFIED_CHINESE;
    public static final Locale PRC = SIMPLIFIED_CHINESE;
    public static final Locale TAIWAN = TRADITIONAL_CHINESE;

    private static final Locale[] CONSTANTS = {
        US, ENGLISH, ROOT, FRENCH, GERMAN, ITALIAN, JAPANESE, KOREAN, CHINESE, CHINA, TAIWAN,
        FRANCE, GERMANY, ITALY, JAPAN, KOREA, UK, CANADA, CANADA_FRENCH
    };

    private static volatile Locale defaultLocale = US;
    private static volatile Locale defaultDisplayLocale = US;
    private static volatile Locale defaultFormatLocale = US;

    private BaseLocale baseLocale;
    private LocaleExtensions localeExtensions;
    @Quiet private String languageTag;

    private Locale_Patch(BaseLocale base, LocaleExtensions extensions) {}

    private static Locale constant(String language, String country) {
        return (Locale) (Object) new Locale_Patch(BaseLocale_Patch.of(language, "", country, ""), null);
    }

    static Locale getInstance(BaseLocale base, LocaleExtensions extensions) {
        for (int i = 0; extensions == null && i < CONSTANTS.length; i++) {
            if (CONSTANTS[i].getBaseLocale().equals(base)) {
                return CONSTANTS[i];
            }
        }
        return (Locale) (Object) new Locale_Patch(base, extensions);
    }

    public static Locale getDefault() {
        return noted(defaultLocale);
    }

    public static Locale getDefault(Locale.Category category) {
        boolean isDisplay = Objects.requireNonNull(category) == Locale.Category.DISPLAY;
        return noted(isDisplay ? defaultDisplayLocale : defaultFormatLocale);
    }

    private static Locale noted(Locale locale) {
        Vm.assumption("The default locale is en_US.");
        return locale;
    }

    @Override
    public int hashCode() {
        return baseLocale.hashCode() ^ Objects.hashCode(localeExtensions);
    }

    /** A copy takes the cached tag, and the lock that guards it. */
    public String toLanguageTag() {
        return new Locale_Patch(baseLocale, localeExtensions).real$toLanguageTag();
    }

    private native String real$toLanguageTag();
}
