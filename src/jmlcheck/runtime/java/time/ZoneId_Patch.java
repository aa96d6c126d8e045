package java.time;

import java.util.TimeZone;
import java.util.TimeZone_Patch;
import jmlcheck.vm.Vm;

abstract class ZoneId_Patch {
    public static ZoneId systemDefault() {
        if (!TimeZone_Patch.isDefaultUnchanged()) {
            return TimeZone.getDefault().toZoneId();
        }
        Vm.assumption("The time zone is UTC.");
        return ZoneId.ofOffset("UTC", ZoneOffset.UTC);
    }
}
