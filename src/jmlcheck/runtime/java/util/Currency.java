package java.util;

import java.io.Serializable;
import jmlcheck.vm.Refusal;
import sun.util.resources.CldrBundle;

/** Some common currencies. The real class reads its table from a file, and caches its instances. */
public final class Currency implements Serializable {
    private static final Currency[] KNOWN = {
        new Currency("USD", 840, 2, "US"),
        new Currency("EUR", 978, 2, "DE FR IT ES NL"),
        new Currency("GBP", 826, 2, "GB"),
        new Currency("JPY", 392, 0, "JP"),
        new Currency("CHF", 756, 2, "CH"),
        new Currency("CAD", 124, 2, "CA"),
        new Currency("AUD", 36, 2, "AU"),
        new Currency("CNY", 156, 2, "CN"),
        new Currency("INR", 356, 2, "IN"),
        new Currency("XXX", 999, -1, ""),
    };

    private final String code;
    private final int number;
    private final int fractionDigits;
    private final String countries;

    private Currency(String code, int number, int fractionDigits, String countries) {
        this.code = code;
        this.number = number;
        this.fractionDigits = fractionDigits;
        this.countries = countries;
    }

    public static Currency getInstance(String code) {
        for (Currency each : KNOWN) {
            if (code.equals(each.code)) {
                return each;
            }
        }
        if (code.length() != 3) {
            throw new IllegalArgumentException();
        }
        throw Refusal.of("the currency " + code);
    }

    public static Currency getInstance(Locale locale) {
        String country = locale.getCountry();
        if (country.length() != 2) {
            throw new IllegalArgumentException();
        }
        for (Currency each : KNOWN) {
            if (each.countries.contains(country) && !locale.hasExtensions()) {
                return each;
            }
        }
        throw Refusal.of("the currency of " + locale);
    }

    public String getCurrencyCode() {
        return code;
    }

    public int getNumericCode() {
        return number;
    }

    public int getDefaultFractionDigits() {
        return fractionDigits;
    }

    public String getSymbol() {
        return getSymbol(Locale.getDefault(Locale.Category.DISPLAY));
    }

    public String getSymbol(Locale locale) {
        ResourceBundle names = new CldrBundle(CldrBundle.CURRENCY_NAMES, locale);
        return names.containsKey(code) ? names.getString(code) : code;
    }

    @Override
    public String toString() {
        return code;
    }
}
