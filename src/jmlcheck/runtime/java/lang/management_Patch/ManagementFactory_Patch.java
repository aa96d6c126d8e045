package java.lang.management_Patch;

import java.lang.management.ClassLoadingMXBean;
import java.lang.management.CompilationMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.MemoryMXBean;
import java.lang.management.MemoryManagerMXBean;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.OperatingSystemMXBean;
import java.lang.management.PlatformManagedObject;
import java.lang.management.RuntimeMXBean;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.List;
import javax.management.MBeanServer;
import jdk.internal.jmx.BeanServer;
import jdk.internal.jmx.MemoryBean;
import jdk.internal.jmx.RuntimeBean;
import jdk.internal.jmx.SystemBean;
import jdk.internal.jmx.ThreadBean;
import jmlcheck.vm.Refusal;
import jmlcheck.vm.Vm;

final class ManagementFactory_Patch {
    // The real initialiser loads a native library.
    static {}

    public static MBeanServer getPlatformMBeanServer() {
        return BeanServer.PLATFORM;
    }

    public static ThreadMXBean getThreadMXBean() {
        return ThreadBean.ONLY;
    }

    public static RuntimeMXBean getRuntimeMXBean() {
        return RuntimeBean.ONLY;
    }

    public static MemoryMXBean getMemoryMXBean() {
        return MemoryBean.ONLY;
    }

    public static OperatingSystemMXBean getOperatingSystemMXBean() {
        return SystemBean.ONLY;
    }

    public static ClassLoadingMXBean getClassLoadingMXBean() {
        throw Refusal.of("ClassLoadingMXBean");
    }

    public static CompilationMXBean getCompilationMXBean() {
        Vm.assumption("The JVM has no compiler to report on.");
        return null;
    }

    public static List<GarbageCollectorMXBean> getGarbageCollectorMXBeans() {
        return noBeansOfMemory();
    }

    public static List<MemoryPoolMXBean> getMemoryPoolMXBeans() {
        return noBeansOfMemory();
    }

    public static List<MemoryManagerMXBean> getMemoryManagerMXBeans() {
        return noBeansOfMemory();
    }

    private static <T> List<T> noBeansOfMemory() {
        Vm.assumption("The JVM has no beans for its collectors, memory managers and memory pools.");
        return new ArrayList<>();
    }

    public static <T extends PlatformManagedObject> T getPlatformMXBean(Class<T> type) {
        Object bean = type == ThreadMXBean.class ? ThreadBean.ONLY
                : type == RuntimeMXBean.class ? RuntimeBean.ONLY
                : type == MemoryMXBean.class ? MemoryBean.ONLY
                : type == OperatingSystemMXBean.class ? SystemBean.ONLY : null;
        if (bean == null) {
            throw Refusal.of("the platform's " + type.getName());
        }
        return type.cast(bean);
    }

    public static <T extends PlatformManagedObject> List<T> getPlatformMXBeans(Class<T> type) {
        boolean isOfMemory = MemoryManagerMXBean.class.isAssignableFrom(type) || type == MemoryPoolMXBean.class;
        return isOfMemory ? noBeansOfMemory() : List.of(getPlatformMXBean(type));
    }
}
