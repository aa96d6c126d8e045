package java.time.format;

import java.util.Locale;
import java.util.Objects;

final class DecimalStyle_Patch {
    /** Threads would meet in the real one's cache. */
    public static DecimalStyle of(Locale locale) {
        return create(Objects.requireNonNull(locale, "locale"));
    }

    private static native DecimalStyle create(Locale locale);
}
