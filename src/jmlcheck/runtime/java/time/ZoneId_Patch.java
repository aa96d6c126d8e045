package java.time;

import jmlcheck.vm.Vm;

abstract class ZoneId_Patch {
    public static ZoneId systemDefault() {
        Vm.assumption("The time zone is UTC.");
        return ZoneId.ofOffset("UTC", ZoneOffset.UTC);
    }
}
