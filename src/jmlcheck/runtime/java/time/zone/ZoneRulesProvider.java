package java.time.zone;

import jmlcheck.vm.Refusal;

/** The real one reads the time-zone database from a file. */
public abstract class ZoneRulesProvider {
    private ZoneRulesProvider() {}

    public static ZoneRules getRules(String zoneId, boolean forCaching) {
        throw Refusal.of("the time zone " + zoneId + ", which is not a fixed offset,");
    }
}
