package java.util;

/** The real %t reads the clock for a calendar that it then sets. Its method differs between releases. */
final class Formatter$FormatSpecifier_Patch {
    private void printDateTime(Object value, Locale locale) {
        real$printDateTime(asCalendar(value, locale), locale);
    }

    private void printDateTime(Formatter formatter, Object value, Locale locale) {
        real$printDateTime(formatter, asCalendar(value, locale), locale);
    }

    private static Object asCalendar(Object value, Locale locale) {
        if (!(value instanceof Date || value instanceof Long)) {
            return value;
        }
        return new Calendar.Builder()
                .setLocale(locale == null ? Locale.US : locale)
                .setTimeZone(TimeZone.getDefault())
                .setInstant(value instanceof Date date ? date.getTime() : (Long) value)
                .build();
    }

    private native void real$printDateTime(Object value, Locale locale);

    private native void real$printDateTime(Formatter formatter, Object value, Locale locale);
}
