package java.util.concurrent;

final class CompletableFuture$MinimalStage_Patch<T> {
    private native CompletableFuture<T> real$toCompletableFuture();

    public CompletableFuture<T> toCompletableFuture() {
        return FutureWatch.link(FutureWatch.after(this), real$toCompletableFuture());
    }
}
