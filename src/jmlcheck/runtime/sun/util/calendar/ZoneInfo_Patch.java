package sun.util.calendar;

import java.util.SimpleTimeZone;

class ZoneInfo_Patch {
    /** The real one keeps the rule, under a lock. */
    private SimpleTimeZone getLastRule() {
        return getLastRuleInstance();
    }

    public native SimpleTimeZone getLastRuleInstance();
}
