package java.lang;

import jmlcheck.vm.Vm;

/** Exit and the processor count. Processes and shutdown hooks are left out. */
public class Runtime {
    private static final Runtime ONLY = new Runtime();

    private Runtime() {}

    public static Runtime getRuntime() {
        return ONLY;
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

    public void gc() {}
}
