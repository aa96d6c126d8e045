package jdk.internal.jmx;

import java.lang.management.RuntimeMXBean;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import jmlcheck.vm.Vm;

/** A JVM that was given no options, and started with the clock. */
public final class RuntimeBean extends PlatformBean implements RuntimeMXBean {
    public static final RuntimeBean ONLY = new RuntimeBean();

    private RuntimeBean() {
        super("Runtime");
    }

    @Override
    public String getName() {
        Vm.assumption("The machine's name is localhost.");
        return getPid() + "@localhost";
    }

    @Override
    public String getVmName() {
        return System.getProperty("java.vm.name");
    }

    @Override
    public String getVmVendor() {
        return System.getProperty("java.vm.vendor");
    }

    @Override
    public String getVmVersion() {
        return System.getProperty("java.vm.version");
    }

    @Override
    public String getSpecName() {
        return System.getProperty("java.vm.specification.name");
    }

    @Override
    public String getSpecVendor() {
        return System.getProperty("java.vm.specification.vendor");
    }

    @Override
    public String getSpecVersion() {
        return System.getProperty("java.vm.specification.version");
    }

    @Override
    public String getManagementSpecVersion() {
        Vm.assumption("The management interface has version 3.0.");
        return "3.0";
    }

    @Override
    public String getClassPath() {
        return System.getProperty("java.class.path");
    }

    @Override
    public String getLibraryPath() {
        return System.getProperty("java.library.path");
    }

    @Override
    public boolean isBootClassPathSupported() {
        return false;
    }

    @Override
    public String getBootClassPath() {
        throw new UnsupportedOperationException("Boot class path mechanism is not supported");
    }

    @Override
    public List<String> getInputArguments() {
        Vm.assumption("The JVM was given no options.");
        return List.of();
    }

    @Override
    public long getUptime() {
        return System.currentTimeMillis() - getStartTime();
    }

    @Override
    public long getStartTime() {
        Vm.assumption("The JVM started a second before 1 January 2025.");
        return 1_735_689_599_000L;
    }

    @Override
    public Map<String, String> getSystemProperties() {
        Properties all = System.getProperties();
        Map<String, String> copy = new HashMap<>();
        for (String key : all.stringPropertyNames()) {
            copy.put(key, all.getProperty(key));
        }
        return copy;
    }
}
