package java.text;

import java.util.Calendar;
import java.util.Locale;
import java.util.TimeZone;
import java.util.concurrent.ConcurrentMap;
import jmlcheck.vm.Idle;
import jmlcheck.vm.NoCache;
import jmlcheck.vm.Refusal;
import jmlcheck.vm.Vm;

/** Making a format does not read the clock, which would put the time into every state. */
class SimpleDateFormat_Patch {
    private static ConcurrentMap<?, ?> cachedNumberFormatData;

    private static void afterInitialiser() {
        cachedNumberFormatData = new NoCache<>();
    }

    private void initializeCalendar(Locale locale) {
        DateFormat format = (DateFormat) (Object) this;
        if (format.calendar == null) {
            format.calendar = new Calendar.Builder()
                    .setLocale(locale).setTimeZone(TimeZone.getDefault()).setInstant(0).build();
        }
    }

    private void initializeDefaultCentury() {
        Vm.assumption("A SimpleDateFormat places two-digit years as it would when the clock starts.");
        Calendar calendar = ((DateFormat) (Object) this).calendar;
        calendar.setTimeInMillis(Idle.START_MILLIS);
        calendar.add(Calendar.YEAR, -80);
        parseAmbiguousDatesAsAfter(calendar.getTime());
    }

    private native void parseAmbiguousDatesAsAfter(java.util.Date start);

    private int subParseZoneString(String text, int start, CalendarBuilder builder) {
        int end = real$subParseZoneString(text, start, builder);
        boolean mayBeName = start + 1 < text.length()
                && Character.isLetter(text.charAt(start)) && Character.isLetter(text.charAt(start + 1));
        if (end <= 0 && mayBeName) {
            throw Refusal.of("parsing the name of a time zone other than UTC and GMT");
        }
        return end;
    }

    private native int real$subParseZoneString(String text, int start, CalendarBuilder builder);
}
