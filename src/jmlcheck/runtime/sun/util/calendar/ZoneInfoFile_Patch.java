package sun.util.calendar;

import java.io.ByteArrayInputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.time.ZoneId;
import java.util.Calendar;
import java.util.Map;
import java.util.SimpleTimeZone;
import jmlcheck.vm.Host;
import jmlcheck.vm.Idle;
import jmlcheck.vm.Refusal;

/** Decodes one zone of the JDK's database at a time, and keeps none. */
final class ZoneInfoFile_Patch {
    private static final long CURRT = Math.floorDiv(Idle.START_MILLIS, 1000);
    private static final int[] toCalendarDOW = {
        -1, Calendar.MONDAY, Calendar.TUESDAY, Calendar.WEDNESDAY, Calendar.THURSDAY, Calendar.FRIDAY,
        Calendar.SATURDAY, Calendar.SUNDAY
    };
    private static final int[] toSTZTime = {
        SimpleTimeZone.UTC_TIME, SimpleTimeZone.WALL_TIME, SimpleTimeZone.STANDARD_TIME
    };

    private static ZoneInfo getZoneInfo0(String id) throws Exception {
        if (id.equals("UTC") || id.equals("GMT")) {
            return new ZoneInfo(id, 0);
        }
        String region = ZoneId.SHORT_IDS.getOrDefault(id, id);
        if (region.startsWith("-")) {
            return new ZoneInfo(id, java.time.ZoneOffset.of(region).getTotalSeconds() * 1000);
        }
        byte[] rules = Host.zoneRules(region);
        return rules == null ? null : getZoneInfo(new DataInputStream(new ByteArrayInputStream(rules)), region);
    }

    public static native ZoneInfo getZoneInfo(DataInput rules, String id) throws Exception;

    public static String[] getZoneIds() {
        throw Refusal.of("listing the time zones");
    }

    public static java.util.stream.Stream<String> zoneIds() {
        throw Refusal.of("listing the time zones");
    }

    public static Map<String, String> getAliasMap() {
        throw Refusal.of("listing the time zones");
    }
}
