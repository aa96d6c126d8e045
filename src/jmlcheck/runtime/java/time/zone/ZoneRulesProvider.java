package java.time.zone;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import jmlcheck.vm.Host;

/** Decodes one zone of the JDK's database at a time, and keeps none. */
public abstract class ZoneRulesProvider {
    private ZoneRulesProvider() {}

    public static ZoneRules getRules(String zoneId, boolean forCaching) {
        byte[] rules = Host.zoneRules(zoneId.toString());
        if (rules == null) {
            throw new ZoneRulesException("Unknown time-zone ID: " + zoneId);
        }
        try {
            return (ZoneRules) Ser.read(new DataInputStream(new ByteArrayInputStream(rules)));
        } catch (IOException | ClassNotFoundException damaged) {
            throw new ZoneRulesException("The JDK's rules of " + zoneId + " are damaged", damaged);
        }
    }

    public static Set<String> getAvailableZoneIds() {
        return Regions.IDS;
    }

    private static final class Regions {
        static final Set<String> IDS = Collections.unmodifiableSet(new HashSet<>(Arrays.asList(Host.zoneIds())));
    }
}
