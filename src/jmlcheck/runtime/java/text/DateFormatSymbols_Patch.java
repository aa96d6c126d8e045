package java.text;

import java.util.Arrays;
import java.util.Locale;
import java.util.ResourceBundle;
import jmlcheck.vm.Quiet;
import jmlcheck.vm.Refusal;
import sun.util.locale.provider.TimeZoneNameUtility;
import sun.util.resources.CldrBundle;

class DateFormatSymbols_Patch {
    Locale locale;
    String[] eras;
    String[] months;
    String[] shortMonths;
    String[] weekdays;
    String[] shortWeekdays;
    String[] ampms;
    String localPatternChars;
    boolean isZoneStringsSet;
    @Quiet int cachedHashCode;

    /** The real one goes through a cache of soft references. */
    private void initializeData(Locale given) {
        ResourceBundle data = new CldrBundle(CldrBundle.FORMATS, given);
        locale = given;
        eras = data.getStringArray("Eras");
        months = data.getStringArray("MonthNames");
        shortMonths = data.getStringArray("MonthAbbreviations");
        weekdays = toOneBasedArray(data.getStringArray("DayNames"));
        shortWeekdays = toOneBasedArray(data.getStringArray("DayAbbreviations"));
        ampms = Arrays.copyOf(data.getStringArray("AmPmMarkers"), 2);
        localPatternChars = data.getString("DateTimePatternChars");
    }

    private static native String[] toOneBasedArray(String[] names);

    /** For parsing and comparing there is only UTC. A parse that needs another name is refused. */
    private String[][] getZoneStringsImpl(boolean isForTheProgram) {
        if (isZoneStringsSet) {
            return real$getZoneStringsImpl(isForTheProgram);
        }
        if (isForTheProgram) {
            throw Refusal.of("listing the names of all time zones");
        }
        String name = locale.getLanguage().isEmpty() ? "UTC"
                : TimeZoneNameUtility.name("UTC", TimeZoneNameUtility.STANDARD, true, locale);
        return new String[][] {{"UTC", name, "UTC", name, "UTC", name, "UTC"}};
    }

    private native String[][] real$getZoneStringsImpl(boolean needsCopy);
}
