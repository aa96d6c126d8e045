package sun.util.locale.provider;

import java.util.Calendar;
import java.util.Locale;
import java.util.Map;
import jmlcheck.vm.Host;
import jmlcheck.vm.Refusal;
import sun.util.cldr.CLDRCalendarNameProviderImpl;
import sun.util.resources.CldrBundle;

final class CalendarDataUtility_Patch {
    static {}

    public static int retrieveFirstDayOfWeek(Locale locale) {
        return hasIsoWeeks(locale) ? Calendar.MONDAY : Calendar.SUNDAY;
    }

    public static int retrieveMinimalDaysInFirstWeek(Locale locale) {
        return hasIsoWeeks(locale) ? 4 : 1;
    }

    /** Each country that has data is the US or in Europe. With none, the JDK takes the US. */
    private static boolean hasIsoWeeks(Locale locale) {
        CldrBundle.lineage(locale);
        return !locale.getCountry().isEmpty() && !locale.getCountry().equals("US");
    }

    public static String retrieveFieldValueName(String id, int field, int value, int style, Locale locale) {
        return names().getDisplayName(normalizeCalendarType(id), field, value, style, locale);
    }

    public static String retrieveJavaTimeFieldValueName(String id, int field, int value, int style, Locale locale) {
        String name = names().getJavaTimeDisplayName(normalizeCalendarType(id), field, value, style, locale);
        return name != null ? name : retrieveFieldValueName(id, field, value, style, locale);
    }

    public static Map<String, Integer> retrieveFieldValueNames(String id, int field, int style, Locale locale) {
        return names().getDisplayNames(normalizeCalendarType(id), field, style, locale);
    }

    public static Map<String, Integer> retrieveJavaTimeFieldValueNames(String id, int field, int style, Locale locale) {
        Map<String, Integer> found = names().getJavaTimeDisplayNames(normalizeCalendarType(id), field, style, locale);
        if (found == null && field == Calendar.ERA && Host.hasClass("sun/text/resources/FormatData_en")) {
            // A JDK that still has its older locale data takes the names from there.
            if (locale.getLanguage().isEmpty()) {
                return retrieveJavaTimeFieldValueNames(id, field, style, Locale.ENGLISH);
            }
            if (!locale.getLanguage().equals("en")) {
                throw Refusal.of("on this JDK, an era's name in the locale " + locale);
            }
        }
        return found != null ? found : retrieveFieldValueNames(id, field, style, locale);
    }

    private static CalendarNameProviderImpl names() {
        return new CLDRCalendarNameProviderImpl(LocaleProviderAdapter.Type.CLDR, null);
    }

    static native String normalizeCalendarType(String id);
}
