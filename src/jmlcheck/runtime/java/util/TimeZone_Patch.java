package java.util;

import java.time.ZoneId;
import jmlcheck.vm.Vm;
import sun.util.calendar.ZoneInfo;

public abstract class TimeZone_Patch {
    private static final TimeZone INITIAL = new ZoneInfo("UTC", 0);
    static final TimeZone NO_TIMEZONE = null;

    /** Null unless the program has set one. */
    private static volatile TimeZone defaultTimeZone;

    public static boolean isDefaultUnchanged() {
        return defaultTimeZone == null;
    }

    static TimeZone getDefaultRef() {
        Vm.assumption("The time zone is UTC.");
        TimeZone set = defaultTimeZone;
        return set == null ? INITIAL : set;
    }

    /** The real one takes a lock, and may warn of a short name. */
    public static TimeZone getTimeZone(String id) {
        TimeZone zone = ZoneInfo.getTimeZone(Objects.requireNonNull(id));
        zone = zone != null ? zone : parseCustomTimeZone(id);
        return zone != null ? zone : new ZoneInfo("GMT", 0);
    }

    private static native TimeZone parseCustomTimeZone(String id);

    /** The real one caches the answer, which would look like a race. */
    public ZoneId toZoneId() {
        return toZoneId0();
    }

    private native ZoneId toZoneId0();
}
