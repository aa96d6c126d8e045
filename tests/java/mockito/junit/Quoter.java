import java.util.function.Consumer;
import java.util.function.Function;

class Quoter {
    private final Function<String, String> prices;
    private final Consumer<String> sink;

    Quoter(Function<String, String> prices, Consumer<String> sink) {
        this.prices = prices;
        this.sink = sink;
    }

    void quote(String item) {
        sink.accept(prices.apply(item));
    }
}
