package jdk.internal.jmx;

import java.lang.management.MemoryMXBean;
import java.lang.management.MemoryUsage;
import jmlcheck.vm.Refusal;
import jmlcheck.vm.Vm;

/** The fixed sizes that Runtime gives. */
public final class MemoryBean extends PlatformBean implements MemoryMXBean {
    public static final MemoryBean ONLY = new MemoryBean();

    private MemoryBean() {
        super("Memory");
    }

    @Override
    public int getObjectPendingFinalizationCount() {
        return 0;
    }

    @Override
    public MemoryUsage getHeapMemoryUsage() {
        Runtime runtime = Runtime.getRuntime();
        long total = runtime.totalMemory();
        return new MemoryUsage(total, total - runtime.freeMemory(), total, runtime.maxMemory());
    }

    @Override
    public MemoryUsage getNonHeapMemoryUsage() {
        Vm.assumption("The JVM uses 32 MiB outside its heap.");
        return new MemoryUsage(0, 32 << 20, 32 << 20, -1);
    }

    @Override
    public boolean isVerbose() {
        return false;
    }

    @Override
    public void gc() {
        System.gc();
    }

    @Override
    public void setVerbose(boolean on) {
        throw Refusal.of("MemoryMXBean.setVerbose");
    }
}
