package java.time.format;

import java.util.Locale;
import sun.util.locale.provider.TimeZoneNameUtility;

final class DateTimeFormatterBuilder$ZoneTextPrinterParser_Patch {
    private TextStyle textStyle;

    /** The real one asks for all of a zone's names, and caches them. */
    private String getDisplayName(String id, int kind, Locale locale) {
        boolean isLong = textStyle.asNormal() == TextStyle.FULL;
        return textStyle == TextStyle.NARROW ? null : TimeZoneNameUtility.name(id, kind, isLong, locale);
    }
}
