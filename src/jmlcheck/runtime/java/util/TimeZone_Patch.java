package java.util;

import jmlcheck.vm.Refusal;
import jmlcheck.vm.Vm;

abstract class TimeZone_Patch {
    static TimeZone getDefaultRef() {
        Vm.assumption("The time zone is UTC.");
        return getTimeZone("UTC");
    }

    public static TimeZone getTimeZone(String id) {
        if (!id.equals("UTC") && !id.equals("GMT")) {
            throw Refusal.of("the time zone " + id);
        }
        return new SimpleTimeZone(0, id);
    }

    public static void setDefault(TimeZone zone) {
        throw Refusal.of("changing the default time zone");
    }
}
