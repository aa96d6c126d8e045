package java.lang;

import java.util.Optional;
import java.util.stream.Stream;
import jmlcheck.vm.Refusal;

interface ProcessHandle_Patch {
    static ProcessHandle current() {
        return OwnProcess.ONLY;
    }

    static Optional<ProcessHandle> of(long pid) {
        if (pid != OwnProcess.ONLY.pid()) {
            throw Refusal.of("looking for another process (ProcessHandle.of)");
        }
        return Optional.of(OwnProcess.ONLY);
    }

    static Stream<ProcessHandle> allProcesses() {
        throw Refusal.of("listing processes (ProcessHandle.allProcesses)");
    }
}
