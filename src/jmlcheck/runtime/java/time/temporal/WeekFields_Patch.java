package java.time.temporal;

import java.time.DayOfWeek;

final class WeekFields_Patch {
    /** With all of them in the cache, asking for one writes nothing. */
    private static void afterInitialiser() {
        for (DayOfWeek first : DayOfWeek.values()) {
            for (int days = 1; days <= 7; days++) {
                WeekFields.of(first, days);
            }
        }
    }
}
