import java.math.*;
import java.net.URI;
import java.nio.*;
import java.nio.charset.*;
import java.time.*;
import java.time.format.*;
import java.time.temporal.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.*;
import java.util.regex.*;
import java.util.stream.*;

/** Two threads make the same query of the JDK, on the same object if there is one. */
public class Library {
    enum Colour { RED, GREEN }

    record Pair(int left, String right) {}

    //@ assignable \nothing;
    static void ask(Supplier<?> query) {
        query.get();
    }

    static <T> Supplier<?> on(T shared, Function<T, ?> query) {
        return () -> query.apply(shared);
    }

    static String views(Map<?, ?> map) {
        return map.keySet() + " " + map.values() + map.entrySet() + map.hashCode();
    }

    public static void main(String[] args) throws InterruptedException {
        Supplier<?> query = switch (args[0]) {
            case "zero" -> () -> Double.toString(0.0) + -0.0f + new StringBuilder().append(0.0);
            case "doubles" -> () -> 1.5e300 + " " + Double.parseDouble("1.234567890123456789e-300") + Double.toHexString(0.1) + Double.NaN;
            case "format" -> () -> String.format("%5d %s %.2f %e %x %,d %g", 1, "a", 0.0, 2.5, 255, 10000, 0.0);
            case "integers" -> () -> Long.toUnsignedString(-1, 7) + Integer.parseInt("12") + Integer.toString(99, 16) + Long.valueOf(3);
            case "text" -> on("Straße é", s -> s.toUpperCase() + s.toLowerCase() + s.hashCode() + s.split("a").length + s.replaceAll("\\s+", "") + s.lines().count() + Character.getType(s.charAt(4)));
            case "pattern" -> on(Pattern.compile("(?<word>\\p{Alpha}+)-(\\d*)", Pattern.CASE_INSENSITIVE), p -> p.matcher("ab-1").replaceAll("${word}") + p.split("x a-").length);
            case "big-integer" -> on(new BigInteger("123456789012345678901234567890"), n -> n.pow(9).toString() + n.bitCount() + n.negate().testBit(3) + n.toString(7) + n.doubleValue() + n.hashCode());
            case "big-decimal" -> on(new BigDecimal("12345678901234567890123.4500"), n -> n.toString() + n.precision() + n.setScale(40).stripTrailingZeros() + n.divide(BigDecimal.TEN, MathContext.DECIMAL64) + n.doubleValue() + n.unscaledValue());
            case "big-constants" -> () -> BigDecimal.ZERO.toString() + BigDecimal.valueOf(0.0) + BigDecimal.TEN.precision() + BigInteger.TEN.bitLength() + BigDecimal.valueOf(125, 2);
            case "dates" -> on(LocalDate.of(2024, 2, 29), d -> d.plusMonths(1).format(DateTimeFormatter.ISO_DATE) + LocalDate.parse("2020-01-02") + d.get(IsoFields.QUARTER_OF_YEAR) + d.getDayOfWeek() + d.with(TemporalAdjusters.lastDayOfMonth()));
            case "instants" -> () -> Instant.parse("2020-01-02T03:04:05Z").atOffset(ZoneOffset.ofHours(2)).toString() + Duration.parse("PT1S") + ZoneOffset.of("+01:07") + Instant.EPOCH.atZone(ZoneId.of("UTC"));
            case "formatter" -> on(DateTimeFormatter.ofPattern("yyyy/MM/dd HH:mm"), f -> f.format(LocalDateTime.parse("2020/01/02 03:04", f)));
            case "weeks" -> () -> LocalDate.of(2024, 2, 29).get(WeekFields.of(DayOfWeek.FRIDAY, 2).weekOfYear());
            case "enums" -> () -> EnumSet.allOf(Colour.class).toString() + Colour.valueOf("RED") + new EnumMap<>(Map.of(Colour.RED, 1)) + TimeUnit.valueOf("DAYS");
            case "charsets" -> () -> new String("é".getBytes(Charset.forName("UTF-16")), StandardCharsets.UTF_16) + StandardCharsets.UTF_16.decode(StandardCharsets.UTF_16.encode("é")) + Charset.forName("latin1").aliases().size();
            case "encodings" -> () -> Base64.getEncoder().encodeToString(Base64.getDecoder().decode("YQ==")) + HexFormat.of().formatHex(new byte[2]) + UUID.fromString("1-2-3-4-5");
            case "uri" -> on(URI.create("http://me@example.org/ab?c=#d").resolve("ef?g#h"), u -> u.getPath() + u.getQuery() + u.getFragment() + u.getAuthority() + u.getUserInfo() + u.getSchemeSpecificPart() + u.hashCode() + u);
            case "streams" -> on(List.of(3, 1, 2), l -> l.stream().sorted().distinct().collect(Collectors.groupingBy(n -> n % 2, Collectors.averagingInt(n -> n))) + IntStream.range(0, 3).summaryStatistics().toString());
            case "empty" -> () -> views(Collections.emptyMap()) + views(Map.of()) + views(Collections.emptyNavigableMap().descendingMap()) + Collections.emptySortedSet() + Collections.emptyIterator().hasNext();
            case "maps" -> on(List.<Map<Integer, Integer>>of(Map.of(1, 2), new LinkedHashMap<>(Map.of(1, 2)), new TreeMap<>(Map.of(1, 2)).headMap(5), Collections.singletonMap(1, 2)), l -> l.stream().map(Library::views).toList());
            case "checked" -> on(Collections.checkedNavigableMap(new TreeMap<>(Map.of(1, 2)), Integer.class, Integer.class), m -> views(m.descendingMap()) + m.navigableKeySet());
            case "weak" -> on(new WeakHashMap<>(Map.of("a", 2)), m -> views(m));
            case "bits" -> on(BitSet.valueOf(new long[] {5}), b -> b.toString() + b.cardinality() + b.clone() + b.stream().sum());
            case "shuffle" -> () -> { Collections.shuffle(new ArrayList<>(List.of(1, 2))); return null; };
            case "date" -> on(new Date(0), d -> d.getTime() + d.toInstant().toString() + d.hashCode() + d.before(new Date(1)));
            case "classes" -> on(new Pair(1, "a"), p -> p.toString() + p.hashCode() + p.getClass().getSimpleName() + p.getClass().getDeclaredFields().length + Colour.class.getEnumConstants().length);
            case "exceptions" -> on(new IllegalStateException("a", new Error()), e -> e.toString() + e.getCause() + e.getSuppressed().length + e.getStackTrace().length);
            case "buffers" -> on(ByteBuffer.wrap(new byte[8]), b -> b.getInt(0) + b.duplicate().getLong() + b.asReadOnlyBuffer().toString() + b.hashCode());
            case "locale" -> () -> Locale.getDefault().toString() + "I".toLowerCase(Locale.ROOT) + System.lineSeparator() + System.getProperty("a");
            case "joiner" -> on(new StringJoiner(",").add("a").add("b"), j -> j.toString() + j.length());
            case "messages" -> () -> java.text.MessageFormat.format("{0}", "a");
            case "normal" -> () -> Character.UnicodeBlock.of('a') + " " + Character.UnicodeScript.of('a') + "a".matches("\\p{IsLatin}\\X?");
            default -> throw new IllegalArgumentException(args[0]);
        };
        Thread other = new Thread(() -> ask(query));
        other.start();
        ask(query);
        other.join();
    }
}
