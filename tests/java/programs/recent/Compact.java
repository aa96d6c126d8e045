import module java.base;

/** Java 25: a compact source file, flexible constructor bodies and unnamed variables. */
//@ invariant count >= 0;
int count;

Map<String, List<Integer>> table = new TreeMap<>();

class Base {
    Base(int size) {
        IO.println("base " + size + " sees " + seen());
    }

    int seen() {
        return 0;
    }
}

class Early extends Base {
    final int half;
    //@ invariant half > 0;

    //@ requires size != 1;
    //@ ensures half == size / 2;
    Early(int size) {
        if (size <= 0) {
            throw new IllegalArgumentException("size " + size);
        }
        class Doubler {
            //@ ensures \result == 2 * n;
            int twice(int n) {
                return 2 * n;
            }
        }
        this.half = size / 2;
        super(size > 4 ? new Doubler().twice(size) : size);
        count++;
    }

    Early(String text) {
        var size = text.length();
        this(size);
    }

    @Override
    /*@ helper @*/ int seen() {
        return half;
    }
}

record Box(Object content, int size) {
    Box(String text) {
        String stripped = text.strip();
        this(stripped, stripped.length());
    }
}

//@ ensures \result >= 0;
<T> int weigh(T value) {
    return switch (value) {
        case Integer _, Long _ when count > 0 -> 1;
        case Box(String _, _), Box(Box(_, _), int _) -> 2;
        case Box(_, int size) -> size;
        default -> 0;
    };
}

void main() {
    IO.println(new Early(6).half + new Early("four").half);
    try {
        new Early(0);
    } catch (IllegalArgumentException _) {
        IO.print("refused");
        IO.println();
    }
    for (var _ : List.of(1, 2)) {
        table.computeIfAbsent("key", _ -> new ArrayList<>()).add(count++);
    }
    try (var _ = new StringReader("")) {
        var _ = table.remove("absent");
    }
    IO.println(table);
    Stream.of(1, 2L, new Box(" a "), new Box(new Box("b"), 9), new Box(1, 9), """
        text""").map(this::weigh).forEach(IO::println);
}
