package sun.util.locale.provider;

import java.lang.ref.ReferenceQueue;
import jmlcheck.vm.Replaces;

/** No cache keeps it, and a real soft reference would bring in the collector. */
final class LocaleResources$ResourceReference_Patch {
    @Replaces
    LocaleResources$ResourceReference_Patch(String key, Object value, ReferenceQueue<Object> queue) {}
}
