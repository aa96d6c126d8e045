package java.lang;

import jmlcheck.vm.Host;

final class String_Patch {
    public String intern() {
        return Host.intern((String) (Object) this);
    }
}
