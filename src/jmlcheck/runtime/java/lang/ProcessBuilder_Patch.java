package java.lang;

import jmlcheck.vm.Refusal;

final class ProcessBuilder_Patch {
    public Process start() {
        throw Refusal.of("starting a process (ProcessBuilder.start)");
    }
}
