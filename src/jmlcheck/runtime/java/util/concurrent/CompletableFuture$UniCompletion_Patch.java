package java.util.concurrent;

import jmlcheck.vm.Quiet;

/** These are cleared only once the dependent is claimed, so a stale value leads to a failed claim. */
final class CompletableFuture$UniCompletion_Patch {
    @Quiet Executor executor;
    @Quiet CompletableFuture<?> dep;
    @Quiet CompletableFuture<?> src;
}
