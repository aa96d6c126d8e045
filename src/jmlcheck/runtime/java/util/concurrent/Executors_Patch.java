package java.util.concurrent;

import jmlcheck.vm.Refusal;

final class Executors_Patch {
    public static ThreadFactory defaultThreadFactory() {
        throw Refusal.of("an executor (Executors.defaultThreadFactory)");
    }
}
