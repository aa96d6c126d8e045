package sun.util.locale.provider;

import java.util.Locale;
import java.util.TimeZone;
import jmlcheck.vm.Host;
import jmlcheck.vm.Refusal;
import sun.util.resources.CldrBundle;

/** The names that the locale's data spells out. Those that the JDK derives are refused. */
public final class TimeZoneNameUtility {
    // Each kind has a long name and then a short one.
    public static final int STANDARD = 0;
    public static final int DAYLIGHT = 1;
    public static final int GENERIC = 2;

    private TimeZoneNameUtility() {}

    public static String retrieveDisplayName(String id, boolean isDaylight, int style, Locale locale) {
        return name(id, isDaylight ? DAYLIGHT : STANDARD, style == TimeZone.LONG, locale);
    }

    /** Null if the zone is not in the database. */
    public static String name(String id, int kind, boolean isLong, Locale locale) {
        boolean isUtc = id.equals("UTC") || id.equals("Etc/UTC");
        if (isUtc && !isLong && kind != GENERIC) {
            return "UTC";
        }
        CldrBundle names = new CldrBundle(CldrBundle.ZONE_NAMES, locale);
        // The data writes an empty set for a name that a locale has withdrawn.
        String name = names.name(isUtc ? "Etc/UTC" : id, 2 * kind + (isLong ? 0 : 1));
        if (name == null ? isKnown(id) : name.startsWith("\u2205")) {
            throw Refusal.of("this name of the time zone " + id);
        }
        return name;
    }

    private static boolean isKnown(String id) {
        return Host.zoneRules(id) != null || java.time.ZoneId.SHORT_IDS.containsKey(id);
    }
}
