package java.text;

import java.util.Locale;
import jmlcheck.vm.Quiet;

/** String.format comes here, so English needs no locale data. */
class DecimalFormatSymbols_Patch {
    private Locale locale;
    private char zeroDigit;
    private char digit;
    private char decimalSeparator;
    private char monetarySeparator;
    private char groupingSeparator;
    private char monetaryGroupingSeparator;
    private char patternSeparator;
    private char percent;
    private char perMill;
    private char minusSign;
    private char exponential;
    private String percentText;
    private String perMillText;
    private String minusSignText;
    private String exponentialSeparator;
    private String infinity;
    private String NaN;
    @Quiet private int hashCode;

    public static DecimalFormatSymbols getInstance(Locale locale) {
        return new DecimalFormatSymbols(locale);
    }

    private void initialize(Locale given) {
        if (given != Locale.US && given != Locale.ROOT && given != Locale.ENGLISH) {
            real$initialize(given);
            return;
        }
        locale = given;
        zeroDigit = '0';
        digit = '#';
        decimalSeparator = monetarySeparator = '.';
        groupingSeparator = monetaryGroupingSeparator = ',';
        patternSeparator = ';';
        percent = '%';
        percentText = "%";
        perMill = '\u2030';
        perMillText = "\u2030";
        minusSign = '-';
        minusSignText = "-";
        exponential = 'E';
        exponentialSeparator = "E";
        infinity = "\u221e";
        NaN = "NaN";
    }

    private native void real$initialize(Locale locale);
}
