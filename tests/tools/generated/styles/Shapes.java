/** Records and a sealed interface. */
class Shapes {
    sealed interface Shape permits Square, Pair, Named {}

    record Square(int side) implements Shape {}

    record Pair(Square left, Square right) implements Shape {}

    private record Named(String name) implements Shape {}

    record Range(int low, int high) {
        Range {
            if (low > high) throw new IllegalArgumentException();
        }

        boolean has(int number) {
            return low <= number && number <= high;
        }
    }

    static Shape simple(Shape shape) {
        if (shape instanceof Pair pair) return pair.left() == pair.right() ? pair.left() : pair;
        return shape instanceof Square square && square.side() > 3 ? new Named("big") : shape;
    }
}
