package java.util;

import sun.util.calendar.BaseCalendar;
import sun.util.calendar.CalendarSystem_Patch;
import sun.util.calendar.Era;
import sun.util.calendar.JulianCalendar;

/** The real class looks the Julian calendar up on first use, under a lock. */
class GregorianCalendar_Patch {
    private static JulianCalendar jcal;
    private static Era[] jeras;

    private static void afterInitialiser() {
        jcal = CalendarSystem_Patch.julian();
        jeras = jcal.getEras();
    }

    private static BaseCalendar getJulianCalendarSystem() {
        return jcal;
    }
}
