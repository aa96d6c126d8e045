package java.util.concurrent;

import jmlcheck.vm.Internal;

/** A thread that finds a dependent completed but not yet cleared goes on to run the others. */
final class CompletableFuture$UniCompletion_Patch {
    @Internal Executor executor;
    @Internal CompletableFuture<?> dep;
    @Internal CompletableFuture<?> src;
}
