package javax.management_Patch;

import java.util.ArrayList;
import javax.management.MBeanServer;
import jdk.internal.jmx.BeanServer;
import jmlcheck.vm.Refusal;
import jmlcheck.vm.Vm;

final class MBeanServerFactory_Patch {
    public static ArrayList<MBeanServer> findMBeanServer(String id) {
        Vm.assumption("The platform's MBean server exists from the start, and has no id.");
        ArrayList<MBeanServer> found = new ArrayList<>();
        if (id == null) {
            found.add(BeanServer.PLATFORM);
        }
        return found;
    }

    public static MBeanServer newMBeanServer(String domain) {
        throw Refusal.of("an MBean server other than the platform's");
    }
}
