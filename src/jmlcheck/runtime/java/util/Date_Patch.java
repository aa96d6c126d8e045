package java.util;

import java.time.LocalDate;
import java.time.LocalTime;
import jmlcheck.vm.Vm;
import sun.util.calendar.BaseCalendar;
import sun.util.calendar.CalendarSystem_Patch;

class Date_Patch {
    private static final long DAY = 24 * 60 * 60 * 1000;
    /** 1583-01-01. Before it, Date's calendar and java.time's differ. */
    private static final long GREGORIAN = -12_212_553_600_000L;

    public native long getTime();

    /** The real one loads locale data, and caches the date's fields, which would look like a race. */
    @Override
    public String toString() {
        long time = getTime();
        if (time < GREGORIAN || !TimeZone_Patch.isDefaultUnchanged()) {
            return real$toString();
        }
        Vm.assumption("The time zone is UTC.");
        LocalDate date = LocalDate.ofEpochDay(Math.floorDiv(time, DAY));
        LocalTime clock = LocalTime.ofSecondOfDay(Math.floorMod(time, DAY) / 1000);
        return String.format(Locale.ROOT, "%s %s %02d %02d:%02d:%02d UTC %d",
                abbreviation(date.getDayOfWeek()), abbreviation(date.getMonth()),
                date.getDayOfMonth(), clock.getHour(), clock.getMinute(), clock.getSecond(),
                date.getYear());
    }

    private static String abbreviation(Enum<?> constant) {
        String name = constant.name();
        return name.charAt(0) + name.substring(1, 3).toLowerCase(Locale.ROOT);
    }

    private native String real$toString();

    private static BaseCalendar getJulianCalendar() {
        return CalendarSystem_Patch.julian();
    }
}
