package java.lang.ref;

import java.util.concurrent.ThreadFactory;
import jmlcheck.vm.Refusal;

final class Cleaner_Patch {
    public static Cleaner create() {
        throw Refusal.of("a Cleaner, which waits for the garbage collector,");
    }

    public static Cleaner create(ThreadFactory factory) {
        return create();
    }
}
