package java.util.concurrent;

import jmlcheck.vm.Internal;

/** The link between a future's dependents, which include its waiting threads. */
final class CompletableFuture$Completion_Patch {
    @Internal volatile CompletableFuture.Completion next;
}
