package java.util.spi;

import jmlcheck.vm.Replaces;

abstract class LocaleServiceProvider_Patch {
    /** The real one may ask for the security manager, which would be listed as an assumption. */
    @Replaces
    protected LocaleServiceProvider_Patch() {}
}
