package sun.util.resources;

import java.util.Enumeration;
import java.util.Locale;
import java.util.ResourceBundle;
import jmlcheck.vm.Host;
import jmlcheck.vm.Refusal;

/** The JDK's own data for one locale, which the checker reads from the JDK's classes. */
public final class CldrBundle extends ResourceBundle {
    public static final String FORMATS = "sun/text/resources/cldr/FormatData";
    public static final String ZONE_NAMES = "sun/util/resources/cldr/TimeZoneNames";
    public static final String CURRENCY_NAMES = "sun/util/resources/cldr/CurrencyNames";

    private final String family;
    private final String[] lineage;

    public CldrBundle(String family, Locale locale) {
        this.family = family;
        lineage = lineage(locale);
    }

    /** The endings of the classes' names, from the most specific. It refuses any other locale. */
    public static String[] lineage(Locale locale) {
        return switch (locale == Locale.US ? "en" : locale.toString()) {
            case "" -> new String[] {""};
            case "en", "en_US" -> new String[] {"_en", ""};
            case "en_GB" -> new String[] {"_en_GB", "_en_001", "_en", ""};
            case "de", "de_DE" -> new String[] {"_de", ""};
            case "fr", "fr_FR" -> new String[] {"_fr", ""};
            case "it", "it_IT" -> new String[] {"_it", ""};
            default -> throw Refusal.of("the locale data of " + locale);
        };
    }

    /** For a list of names, each one that is empty comes from further up. */
    public String name(String key, int index) {
        for (String ending : lineage) {
            String[] names = Host.bundleStrings(className(ending), key);
            if (names != null && !names[index].isEmpty()) {
                return names[index];
            }
        }
        return null;
    }

    @Override
    protected Object handleGetObject(String key) {
        for (String ending : lineage) {
            String name = className(ending);
            String[] texts = Host.bundleStrings(name, key);
            Object found = texts != null ? texts.clone() : Host.bundleString(name, key);
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    private String className(String ending) {
        if (ending.isEmpty() || ending.equals("_en")) {
            return family.concat(ending);
        }
        if (!Host.hasClass("sun/text/resources/cldr/ext/FormatData_de")) {
            throw Refusal.of("locale data that this JDK does not have");
        }
        return family.replace("/cldr/", "/cldr/ext/").concat(ending);
    }

    @Override
    public boolean containsKey(String key) {
        return handleGetObject(key) != null;
    }

    @Override
    public Enumeration<String> getKeys() {
        throw Refusal.of("listing locale data");
    }
}
