package java.util.concurrent;

import jmlcheck.vm.Quiet;

final class CompletableFuture$AltResult_Patch {
    /** What a stage's function threw, until {@link FutureWatch} knows which stage that was. */
    @Quiet Throwable unclaimed;
}
