package java.util.concurrent;

import jmlcheck.vm.Internal;

/** The second source is cleared together with the first. */
final class CompletableFuture$BiCompletion_Patch {
    @Internal CompletableFuture<?> snd;
}
