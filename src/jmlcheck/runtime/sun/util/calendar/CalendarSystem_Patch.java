package sun.util.calendar;

public abstract class CalendarSystem_Patch {
    private static JulianCalendar julian;

    private static void afterInitialiser() {
        julian = new JulianCalendar();
    }

    public static JulianCalendar julian() {
        return julian;
    }
}
