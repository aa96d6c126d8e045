package java.util;

import java.io.Serializable;
import jmlcheck.vm.Refusal;
import jmlcheck.vm.Vm;

/** The three locales that need no locale data: they agree on case and on how numbers look. */
public final class Locale implements Serializable {
    public enum Category {
        DISPLAY,
        FORMAT
    }

    public static final Locale ROOT = new Locale(new String[] {"", ""});
    public static final Locale ENGLISH = new Locale(new String[] {"en", ""});
    public static final Locale US = new Locale(new String[] {"en", "US"});

    private final String language;
    private final String country;

    /** Unlike any public constructor, so that a program's call to one of those is refused. */
    private Locale(String[] parts) {
        language = parts[0];
        country = parts[1];
    }

    public static Locale getDefault() {
        Vm.assumption("The default locale is en_US.");
        return US;
    }

    public static Locale getDefault(Category category) {
        Objects.requireNonNull(category);
        return getDefault();
    }

    public String getLanguage() {
        return language;
    }

    /** The JDK asks for this on its way to locale data. */
    sun.util.locale.BaseLocale getBaseLocale() {
        throw Refusal.of("locale data, such as the names of months,");
    }

    public String getCountry() {
        return country;
    }

    @Override
    public boolean equals(Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return language.hashCode() ^ country.hashCode();
    }

    @Override
    public String toString() {
        return country.isEmpty() ? language : language + "_" + country;
    }
}
