import java.util.concurrent.CompletableFuture;

public class Stages {
    public static void main(String[] args) {
        CompletableFuture<Integer> left = new CompletableFuture<>();
        CompletableFuture<Integer> right = new CompletableFuture<>();
        CompletableFuture<Integer> sum = left.thenCombine(right, Integer::sum);
        new Thread(() -> right.complete(2)).start();
        left.complete(1);
        assert !right.isDone() || sum.isDone();
    }
}
