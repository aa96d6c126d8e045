package java.lang;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import jmlcheck.vm.Refusal;
import jmlcheck.vm.Vm;

/** The handle of the checked program, which can start no other. */
final class OwnProcess implements ProcessHandle {
    static final OwnProcess ONLY = new OwnProcess();

    private OwnProcess() {}

    @Override
    public long pid() {
        Vm.assumption("The process id is 4242.");
        return 4242;
    }

    @Override
    public Optional<ProcessHandle> parent() {
        throw Refusal.of("looking for another process (ProcessHandle.parent)");
    }

    @Override
    public Stream<ProcessHandle> children() {
        return Stream.empty();
    }

    @Override
    public Stream<ProcessHandle> descendants() {
        return Stream.empty();
    }

    @Override
    public Info info() {
        throw Refusal.of("ProcessHandle.info");
    }

    @Override
    public CompletableFuture<ProcessHandle> onExit() {
        throw new IllegalStateException("onExit for current process not allowed");
    }

    @Override
    public boolean supportsNormalTermination() {
        return true;
    }

    @Override
    public boolean destroy() {
        throw new IllegalStateException("destroy of current process not allowed");
    }

    @Override
    public boolean destroyForcibly() {
        return destroy();
    }

    @Override
    public boolean isAlive() {
        return true;
    }

    @Override
    public int compareTo(ProcessHandle other) {
        return Long.compare(pid(), other.pid());
    }

    @Override
    public int hashCode() {
        return Long.hashCode(pid());
    }

    @Override
    public String toString() {
        return Long.toString(pid());
    }
}
