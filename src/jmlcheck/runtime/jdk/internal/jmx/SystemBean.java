package jdk.internal.jmx;

import java.lang.management.OperatingSystemMXBean;
import jmlcheck.vm.Vm;

/** The fixed machine. */
public final class SystemBean extends PlatformBean implements OperatingSystemMXBean {
    public static final SystemBean ONLY = new SystemBean();

    private SystemBean() {
        super("OperatingSystem");
    }

    @Override
    public String getName() {
        return System.getProperty("os.name");
    }

    @Override
    public String getArch() {
        return System.getProperty("os.arch");
    }

    @Override
    public String getVersion() {
        return System.getProperty("os.version");
    }

    @Override
    public int getAvailableProcessors() {
        return Runtime.getRuntime().availableProcessors();
    }

    @Override
    public double getSystemLoadAverage() {
        Vm.assumption("The machine's load average is 0.");
        return 0;
    }
}
