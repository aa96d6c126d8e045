import java.util.List;
import java.util.concurrent.*;

/** Classes whose tasks throw, for generated harnesses. Each says if the exception is read or lost. */
final class Services {
    static Future<String> failing() {
        FutureTask<String> task = new FutureTask<>(() -> {
            throw new IllegalStateException();
        });
        new Thread(task).start();
        return task;
    }
}

class Forgets { // lost
    void start() {
        Services.failing();
    }
}

class Keeps { // lost
    private Future<?> only;

    synchronized void start() {
        only = only == null ? Services.failing() : only;
    }
}

class Overwrites { // lost
    private volatile Future<?> last = CompletableFuture.completedFuture("");

    void start() {
        last = Services.failing();
    }

    void await() throws InterruptedException, ExecutionException {
        last.get();
    }
}

class ReadsLater { // read
    private Future<?> pending;
    private boolean isOpen;

    synchronized void open() {
        isOpen = true;
    }

    synchronized void start() {
        pending = pending == null && isOpen ? Services.failing() : pending;
    }

    synchronized void await() throws InterruptedException, ExecutionException {
        if (pending != null) {
            pending.get();
        }
    }
}

class Returns { // read
    Future<String> start() {
        return Services.failing();
    }
}

class ReturnsList { // read
    List<Future<String>> start() {
        return List.of(Services.failing());
    }
}

class ReturnsStage { // read
    CompletableFuture<String> start() {
        return CompletableFuture.completedFuture("").thenApply(text -> text.substring(1)).thenApply(String::trim);
    }
}
