package java.time.format;

import java.time.temporal.TemporalField;
import java.util.Locale;

class DateTimeTextProvider_Patch {
    /** Threads would meet in the real one's cache. */
    private Object findStore(TemporalField field, Locale locale) {
        return createStore(field, locale);
    }

    private native Object createStore(TemporalField field, Locale locale);
}
