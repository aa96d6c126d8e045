package java.util.concurrent;

import jmlcheck.vm.Quiet;

/** The second source is cleared together with the first. */
final class CompletableFuture$BiCompletion_Patch {
    @Quiet CompletableFuture<?> snd;
}
