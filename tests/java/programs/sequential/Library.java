import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.*;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** JDK classes that run from their own bytecode, over the models. */
public class Library {
    static void say(Object... values) {
        for (Object value : values) System.out.print(value + " ");
        System.out.println();
    }

    static void fails(Runnable action) {
        try {
            action.run();
            say("no exception");
        } catch (RuntimeException e) {
            say(e.getClass().getName());
        }
    }

    static void strings() {
        for (String s : new String[] {" Level,up,, ", "caf\u00e9 \u20ac,\ud83d\ude00 and more"}) {
            say(s.length(), s.hashCode(), s.indexOf("up"), s.lastIndexOf(','), s.strip(), s.isBlank(),
                    s.substring(2, 6), s.replace('e', '3'), s.replace(",", "--"), s.repeat(2),
                    s.startsWith(" Level,up"), s.endsWith("more"), s.compareTo(" Level,uq"),
                    s.codePointCount(0, s.length()), s.concat("!"), s.toCharArray().length,
                    String.join("|", s.split(",")), s.contains("e"), s.equals(new String(s)));
            StringBuilder builder = new StringBuilder(s).append(12).append(-3L).append(0.5f);
            say(builder.insert(1, 'x').deleteCharAt(0).reverse().replace(0, 2, "ab"));
        }
        say("MiXed".toUpperCase(), "MiXed".toLowerCase(Locale.ROOT), "a".equalsIgnoreCase("A"));
        say(new StringBuffer("sync").append(1).toString(), new StringJoiner(",", "[", "]").add("j"));
        byte[] encoded = "h\u00e9\u20ac".getBytes();
        say(Arrays.toString(encoded), new String(encoded, java.nio.charset.StandardCharsets.UTF_8));
        fails(() -> "abc".charAt(3));
        fails(() -> "abc".substring(2, 1));
        fails(() -> new StringBuilder().setCharAt(0, 'x'));
    }

    static void boxes() {
        say(Integer.parseInt("-2147483648"), Long.parseLong("ff", 16), Short.parseShort("+7"),
                Double.parseDouble("1.25e-3"), Float.parseFloat("0.1"), Boolean.parseBoolean("TRUE"));
        say(Integer.toHexString(-2), Long.toBinaryString(5), Integer.toString(35, 36),
                Integer.bitCount(255), Long.numberOfLeadingZeros(9), Integer.reverse(1));
        say(Integer.valueOf(127) == Integer.valueOf(127), Integer.valueOf(128) == Integer.valueOf(128),
                Long.valueOf(-128) == Long.valueOf(-128), Character.valueOf('a') == (Character) 'a',
                Byte.valueOf((byte) 1) == (Byte) (byte) 1, Short.valueOf((short) 1).hashCode());
        say(Double.valueOf(0.0).equals(-0.0), Double.compare(Double.NaN, 1), Double.hashCode(1.5),
                Float.intBitsToFloat(0x40490fdb), Double.longBitsToDouble(1L << 62));
        say(Character.isLetter('a'), Character.isDigit('x'), Character.toUpperCase('q'),
                Character.isWhitespace('\t'), Character.getNumericValue('7'));
        fails(() -> Integer.parseInt("2147483648"));
        fails(() -> Double.parseDouble("one"));
    }

    static void math() {
        double infinity = Double.POSITIVE_INFINITY;
        for (double x : new double[] {0, -0.0, 0.5, 1, -1, -2.5, 1000, -1000, infinity, 0.0 / 0}) {
            say(Math.sqrt(x), Math.floor(x), Math.ceil(x), Math.rint(x), Math.round(x), Math.abs(x),
                    Math.signum(x), Math.max(x, 0), Math.IEEEremainder(x, 2), Math.IEEEremainder(3, x));
            double[] results = {
                Math.sin(x), Math.cos(x), Math.tan(x), Math.asin(x), Math.acos(x), Math.atan(x),
                Math.sinh(x), Math.cosh(x), Math.tanh(x), Math.log(x), Math.log10(x), Math.log1p(x),
                Math.expm1(x), Math.atan2(x, -1), Math.exp(x), Math.pow(x, 3), Math.cbrt(x),
                Math.hypot(x, 2)
            };
            for (double value : results) System.out.print(value + " ");
        }
        say(Math.floorMod(-7, 3), Math.floorDiv(-7L, 2), Math.abs(Integer.MIN_VALUE), Math.pow(2, 10));
        fails(() -> Math.multiplyExact(1 << 20, 1 << 20));
        Random seeded = new Random(42);
        say(seeded.nextInt(), seeded.nextInt(10), seeded.nextLong(), seeded.nextDouble());
    }

    static void arrays() {
        int[] ints = new int[60];
        Arrays.setAll(ints, i -> i * 37 % 61);
        int[] sorted = ints.clone();
        Arrays.sort(sorted);
        say(Arrays.toString(sorted), Arrays.binarySearch(sorted, 20), Arrays.hashCode(ints),
                Arrays.equals(ints, ints.clone()), Arrays.mismatch(ints, sorted),
                Arrays.compare(ints, 3, 9, sorted, 4, 10));
        say(Arrays.equals(new long[] {1, 2, 3}, new long[] {1, 2, 4}),
                Arrays.mismatch(new double[] {1, 0.0 / 0, 0.0}, new double[] {1, 0.0 / 0, -0.0}),
                Arrays.equals(new float[] {1, 2, 3}, new float[] {1, 2, 3}),
                Arrays.mismatch("a long text".toCharArray(), 2, 11, "long test".toCharArray(), 0, 9),
                Arrays.equals(new byte[9], new byte[9]), Arrays.equals(new boolean[9], new boolean[9]));
        String[] words = {"pear", "fig", "apple"};
        Arrays.sort(words, Comparator.comparing(String::length).reversed());
        say(Arrays.asList(words), Arrays.copyOf(words, 4).getClass(),
                Arrays.deepToString(new Object[] {Arrays.copyOfRange(ints, 1, 3), words}));
        say(Objects.hash(1, "a"), Objects.equals(null, 1), Objects.toString(null, "none"));
        fails(() -> Objects.requireNonNull(null));
        fails(() -> Objects.checkIndex(3, 3));
    }

    enum Day { MON, TUE, WED }

    static void collections() {
        List<Integer> list = new ArrayList<>();
        for (int i = 0; i < 25; i++) list.add(i * 7 % 25);
        list.removeIf(i -> i % 3 == 0);
        Collections.sort(list);
        say(list, list.subList(2, 5), list.indexOf(7), list.toArray(new Integer[0]).length);
        Map<String, Integer> hashed = new HashMap<>();
        for (int i : list) hashed.merge("k" + i % 14, i, Integer::sum);
        say(hashed, hashed.keySet(), hashed.values(), new TreeMap<>(hashed).descendingMap());
        Set<Long> crowded = new HashSet<>();
        for (long i = 0; i < 40; i++) crowded.add(i << 32 | i);
        say(crowded);
        Deque<Integer> deque = new ArrayDeque<>(list);
        deque.addFirst(deque.pollLast());
        Queue<Integer> heap = new PriorityQueue<>(Comparator.reverseOrder());
        heap.addAll(deque);
        say(deque, heap.poll(), heap.peek(), new LinkedList<>(list).getLast(),
                new LinkedHashSet<>(deque), new TreeSet<>(list).headSet(8), new Stack<>().empty());
        Map<Day, Integer> days = new EnumMap<>(Day.class);
        days.put(Day.WED, 3);
        BitSet bits = new BitSet();
        bits.set(70);
        say(days, EnumSet.allOf(Day.class), bits, List.of(1, 2, 3), Set.of(1, 2, 3).contains(2),
                Map.of("a", 1), Collections.unmodifiableMap(days).keySet(), Optional.of(1));
        fails(() -> list.get(99));
        fails(() -> List.of(1).add(2));
        fails(() -> { for (int i : list) list.add(i); });
    }

    static void streams() {
        say(IntStream.range(0, 10).filter(i -> i % 2 == 0).map(i -> i * i).sum(),
                Stream.of("b", "a", "cc").sorted().toList(),
                Stream.of("b", "a", "cc").collect(Collectors.groupingBy(String::length)),
                List.of(1, 2).stream().map(String::valueOf).collect(Collectors.joining("+")));
    }

    static void formats() {
        say(String.format("%5d|%-4s|%05x|%c|%b|%%|%,d|%+d|%S%n", 42, "ab", 255, 'c', null, 1234567, 1, "up"));
        say(String.format(Locale.ROOT, "%.2f|%8.3f|%e|%2$s", 2.675, -0.0005, 12345.678), "%s".formatted(1));
        System.out.printf("%d and %s%n", 1, List.of()).format(Locale.US, "%.0f%n", 0.5);
        fails(() -> String.format("%d", "text"));
        fails(() -> String.format("%s %s", 1));
        say("a1b22c".replaceAll("[0-9]+", "#"), "x  y".split("\\s+").length, "abc".matches("a.c"));
    }

    static void bigNumbers() {
        BigInteger big = BigInteger.TWO.pow(100).add(BigInteger.ONE);
        say(big, big.mod(BigInteger.valueOf(97)), big.bitLength(), new BigDecimal("12.50"),
                BigDecimal.ONE.divide(new BigDecimal(7), 25, RoundingMode.HALF_UP));
    }

    public static void main(String[] args) {
        switch (args[0]) {
            case "strings" -> strings();
            case "boxes" -> boxes();
            case "math" -> math();
            case "arrays" -> arrays();
            case "collections" -> collections();
            case "streams" -> streams();
            case "formats" -> formats();
            case "big-numbers" -> bigNumbers();
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}
