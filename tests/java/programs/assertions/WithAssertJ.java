import static org.assertj.core.api.Assertions.*;

import java.math.BigDecimal;
import java.time.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.stream.*;
import org.assertj.core.api.*;

/** Prints how each assertion ends, from the one whose number is the argument. */
public class WithAssertJ {
    record Point(int x, String name) {}

    static class Bean {
        private final int size;
        private final List<Point> points;

        Bean(int size, Point... points) {
            this.size = size;
            this.points = Arrays.asList(points);
        }

        public int getSize() {
            return size;
        }

        @Override
        public String toString() {
            return "Bean" + size;
        }
    }

    static final Attempt[] ATTEMPTS = {
        () -> assertThat(1).isEqualTo(1).isPositive().isBetween(0, 2).isIn(1, 2),
        () -> assertThat(1).as("count of %s", "items").isEqualTo(2),
        () -> assertThat(3L).isGreaterThan(4),
        () -> assertThat(1.5).isCloseTo(1.0, within(0.1)),
        () -> assertThat(100).isCloseTo(150, withinPercentage(10)),
        () -> assertThat(new BigDecimal("1.0")).isEqualByComparingTo("1.00").isZero(),
        () -> assertThat(true).withFailMessage("own %d", 1).isFalse(),
        () -> assertThat((Object) null).isNotNull(),
        () -> assertThat("abc").startsWith("a").containsIgnoringCase("B").matches("a.c").hasSize(2),
        () -> assertThat("a\nb").isEqualToNormalizingNewlines("a\nc"),
        () -> assertThat("a").isInstanceOf(Number.class),
        () -> assertThat(List.of(1, 2)).hasSize(2).contains(1).doesNotHaveDuplicates().isSorted().containsExactly(2, 1),
        () -> assertThat(List.of(1, 2)).containsExactlyInAnyOrder(1, 3),
        () -> assertThat(List.of(1, 2)).containsExactly(1, 3),
        () -> assertThat(List.of(1, 2)).allSatisfy(each -> assertThat(each).isOdd()),
        () -> assertThat(List.of(1, 2)).filteredOn(each -> each > 1).singleElement().isEqualTo(1),
        () -> assertThat(List.of("a")).first(as(InstanceOfAssertFactories.STRING)).isEmpty(),
        () -> assertThat(new int[] {1, 2}).containsOnly(1),
        () -> assertThat(new byte[] {1, 2}).inHexadecimal().isEqualTo(new byte[] {1}),
        () -> assertThat(new TreeMap<>(Map.of("k", 1))).containsKey("k").containsOnly(entry("k", 2)),
        () -> assertThat(Stream.of(1, 2)).anyMatch(each -> each > 2),
        () -> assertThat(Optional.of(1)).isPresent().hasValue(2),
        () -> assertThat(new AtomicInteger(1)).hasValue(2),
        () -> assertThat(new AtomicReference<>("a")).hasValue("b"),
        () -> assertThat(CompletableFuture.completedFuture(1)).isDone().isCompletedWithValue(2),
        () -> assertThat(CompletableFuture.completedFuture(1)).succeedsWithin(Duration.ofSeconds(5)).isEqualTo(1),
        () -> assertThat(CompletableFuture.failedFuture(new Error("e"))).failsWithin(5, TimeUnit.SECONDS)
                .withThrowableOfType(ExecutionException.class).withCauseInstanceOf(Error.class),
        () -> assertThat(Duration.ofSeconds(2)).isLessThan(Duration.ofMillis(5)),
        () -> assertThat(Instant.EPOCH).isAfter(Instant.ofEpochSecond(1)),
        () -> assertThat(LocalDate.of(2020, 1, 2)).isBefore("2020-01-01"),
        () -> assertThat(new Date(5)).isAfter(new Date(1)),
        () -> assertThatThrownBy(() -> List.of().get(0)).isInstanceOf(IndexOutOfBoundsException.class).hasNoCause(),
        () -> assertThatThrownBy(() -> {}),
        () -> assertThatIllegalStateException().isThrownBy(() -> List.of(1).iterator().next()),
        () -> assertThat(catchThrowable(() -> assertThat(new Error("a")).hasMessage("b"))).hasMessageContaining("to be:"),
        () -> assertThatCode(() -> {}).doesNotThrowAnyException(),
        () -> assertThat(List.of(new Point(1, "a"))).extracting(Point::x, Point::name).containsExactly(tuple(1, "b")),
        () -> assertThat(List.of(new Bean(1))).extracting("size").containsExactly(2),
        () -> assertThat(new Bean(1)).hasFieldOrPropertyWithValue("size", 1).extracting("points").isNull(),
        () -> assertThat(new Bean(1, new Point(1, "a"))).usingRecursiveComparison().isEqualTo(new Bean(1, new Point(1, "a"))),
        () -> assertThat(catchThrowable(() -> assertThat(new Bean(1, new Point(1, "a"))).usingRecursiveComparison()
                .isEqualTo(new Bean(1, new Point(2, "a"))))).hasMessageContaining("points[0].x"),
        () -> assertThat(2).is(new Condition<>(each -> each > 2, "large")),
        () -> assertThat(Bean.class).hasDeclaredFields("size").isPublic(),
        () -> assertThat(1).satisfies(each -> assertThat(each).isOne()).satisfiesAnyOf(each -> fail("no"), each -> {}),
        () -> fail("plain"),
        () -> SoftAssertions.assertSoftly(softly -> softly.assertThat(1).isEqualTo(1)),
        () -> SoftAssertions.assertSoftly(softly -> {
            softly.assertThat(1).as("first").isEqualTo(2).isNegative();
            softly.assertThat(List.of(new Point(1, "a"))).extracting(Point::name).containsExactly("b").hasSize(1);
            softly.assertThat("abc").startsWith("b");
            softly.assertThat(Optional.of("x")).get().isEqualTo("y");
            softly.assertThat(List.of(1)).size().isZero().returnToIterable().isEmpty();
            softly.assertThatThrownBy(() -> {});
            softly.fail("last");
        }),
        () -> Assumptions.assumeThat(1).isOne(),
        () -> Assumptions.assumeThat(List.of(1)).first().isEqualTo(2),
    };

    interface Attempt {
        void run() throws Throwable;
    }

    public static void main(String[] args) {
        for (int i = Integer.parseInt(args[0]); i < ATTEMPTS.length; i++) {
            try {
                ATTEMPTS[i].run();
                System.out.println("#" + i + "\npasses");
            } catch (Throwable thrown) {
                System.out.println("#" + i + "\n" + thrown.getClass().getName() + ": " + thrown.getMessage());
            }
        }
    }
}
