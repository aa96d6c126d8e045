package java.lang;

import jmlcheck.vm.Vm;

/** Exit, the version and a fixed machine. Processes and libraries are left out. */
public class Runtime {
    private static final long MEBIBYTE = 1 << 20;
    private static final Runtime ONLY = new Runtime();

    /** Changes nothing. It lets this file name the real class. */
    public static final class Version_Patch {
        public static native Version_Patch parse(String text);
    }

    private static final class Current {
        static final Version_Patch VERSION =
                Version_Patch.parse(SystemProperties.initial("java.runtime.version"));
    }

    private Runtime() {}

    public static Runtime getRuntime() {
        return ONLY;
    }

    public static Version_Patch version() {
        return Current.VERSION;
    }

    public int availableProcessors() {
        Vm.assumption("The machine has 2 processors.");
        return 2;
    }

    public void exit(int status) {
        System.exit(status);
    }

    public void halt(int status) {
        System.halt(status);
    }

    public void gc() {
        System.gc();
    }

    public void addShutdownHook(Thread hook) {
        ShutdownHooks.add(hook);
    }

    public boolean removeShutdownHook(Thread hook) {
        return ShutdownHooks.remove(hook);
    }

    public void runFinalization() {}

    public long maxMemory() {
        return memory(4096);
    }

    public long totalMemory() {
        return memory(256);
    }

    public long freeMemory() {
        return memory(192);
    }

    private static long memory(int mebibytes) {
        Vm.assumption("The heap has 256 MiB, of which 192 are always free, and may grow to 4 GiB.");
        return mebibytes * MEBIBYTE;
    }
}
