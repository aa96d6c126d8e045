package java.lang;

import jmlcheck.vm.Refusal;
import jmlcheck.vm.Vm;

/** Exit, the version and the processor count. Processes, libraries and memory sizes are left out. */
public class Runtime {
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
        System.exit(status);
    }

    public void gc() {
        System.gc();
    }

    public void addShutdownHook(Thread hook) {
        throw Refusal.of("a shutdown hook");
    }
}
