package java.time;

import java.time.zone.ZoneRules;
import jmlcheck.vm.Quiet;

final class ZoneOffset_Patch {
    @Quiet ZoneRules rules;

    ZoneOffset_Patch(int totalSeconds) {}

    /** The real one caches whole quarters of an hour. Its initialiser has done so for UTC and the limits. */
    public static ZoneOffset ofTotalSeconds(int seconds) {
        boolean wouldWrite = seconds != 0 && seconds % QuarterHours.LENGTH == 0
                && seconds > -QuarterHours.LIMIT && seconds < QuarterHours.LIMIT;
        return wouldWrite ? QuarterHours.offset(seconds) : real$ofTotalSeconds(seconds);
    }

    static ZoneOffset uncached(int seconds) {
        return (ZoneOffset) (Object) new ZoneOffset_Patch(seconds);
    }

    private static native ZoneOffset real$ofTotalSeconds(int seconds);
}
