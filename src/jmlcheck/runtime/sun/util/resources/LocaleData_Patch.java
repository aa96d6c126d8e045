package sun.util.resources;

import java.util.Locale;
import java.util.ResourceBundle;
import jmlcheck.vm.Refusal;

final class LocaleData_Patch {
    static {}

    public ResourceBundle getDateFormatData(Locale locale) {
        return new CldrBundle(CldrBundle.FORMATS, locale);
    }

    public ResourceBundle getNumberFormatData(Locale locale) {
        return new CldrBundle(CldrBundle.FORMATS, locale);
    }

    public static ResourceBundle getBundle(String baseName, Locale locale) {
        throw Refusal.of("locale data other than that of numbers and dates");
    }
}
