package java.util;

import java.text.DecimalFormatSymbols;

final class Formatter_Patch {
    /** Recent JDKs cache the result in a plain static field, which would look like a race. */
    private static DecimalFormatSymbols getDecimalFormatSymbols(Locale locale) {
        return DecimalFormatSymbols.getInstance(locale);
    }
}
