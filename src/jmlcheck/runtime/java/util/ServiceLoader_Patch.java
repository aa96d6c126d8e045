package java.util;

import jmlcheck.vm.Host;
import jmlcheck.vm.Members;
import jmlcheck.vm.Refusal;
import jmlcheck.vm.Resources;

final class ServiceLoader_Patch {
    private static void checkCaller(Class<?> caller, Class<?> service) {
        if (!Members.isVisible(service, caller)) {
            throw new ServiceConfigurationError(
                    service.getName() + ": service type not accessible to " + caller.getModule());
        }
        if (Host.isJdkClass(service) && Resources.jdkProvides(service)) {
            throw Refusal.of("loading the JDK's own providers of " + service.getName());
        }
    }
}
