package java.text;

import java.util.Locale;

/** What Formatter asks for. The answers are the same in each locale that the model has. */
public class DecimalFormatSymbols {
    private final Locale locale;

    private DecimalFormatSymbols(Locale locale) {
        this.locale = locale;
    }

    public static DecimalFormatSymbols getInstance(Locale locale) {
        return new DecimalFormatSymbols(java.util.Objects.requireNonNull(locale));
    }

    public Locale getLocale() {
        return locale;
    }

    public char getZeroDigit() {
        return '0';
    }

    public char getDecimalSeparator() {
        return '.';
    }

    public char getGroupingSeparator() {
        return ',';
    }

    public char getMinusSign() {
        return '-';
    }
}
