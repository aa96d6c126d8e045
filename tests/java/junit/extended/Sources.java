import static org.junit.jupiter.api.Assertions.*;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.time.Duration;
import java.util.*;
import java.util.concurrent.TimeUnit;
import java.util.stream.*;
import org.junit.jupiter.api.*;
import org.junit.jupiter.api.condition.*;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.aggregator.ArgumentsAccessor;
import org.junit.jupiter.params.provider.*;

class Sources {
    static void say(Object... words) { System.out.println(Arrays.toString(words)); }

    static Stream<Arguments> pairs() { return Stream.of(arguments(Named.of("one", 1), "a"), arguments(2, null)); }
    static IntStream byName() { return IntStream.range(0, 3); }

    static class Provider implements ArgumentsProvider {
        public Stream<Arguments> provideArguments(ExtensionContext context) {
            return Stream.of(arguments(context.getRequiredTestMethod().getName()));
        }
    }

    @ParameterizedTest @MethodSource("pairs") void method(int n, String text, TestInfo info) { say(n, text, info.getDisplayName()); }
    @ParameterizedTest @MethodSource void byName(long n) { assertNotEquals(1, n); say(n); }
    @ParameterizedTest @CsvSource({"1, 'a, b', SECONDS, PT1S", "0x10, , DAYS, PT2M"})
    void csv(int n, String text, TimeUnit unit, Duration length) { say(n, text, unit, length); }
    @ParameterizedTest @CsvSource(delimiter = '|', textBlock = """
            a | 1.5
            # no row
            b | 2
            """)
    void block(ArgumentsAccessor row) { say(row.getString(0), row.getDouble(1)); }
    @ParameterizedTest @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = "M.*") void units(TimeUnit unit) { say(unit); }
    @ParameterizedTest @NullAndEmptySource @ValueSource(strings = " ") void blank(String text) { say(text); }
    @ParameterizedTest @ArgumentsSource(Provider.class) void provided(String text) { say(text); }
    @ParameterizedTest @ValueSource(strings = "x") void inconvertible(int n) {}

    @RepeatedTest(3) void repeated(RepetitionInfo repetition, TestInfo info) { say(repetition.getCurrentRepetition(), info.getDisplayName()); }

    @TestFactory Stream<DynamicNode> factory() {
        return Stream.of(DynamicTest.dynamicTest("a", () -> say("a")),
                DynamicContainer.dynamicContainer("b", List.of(DynamicTest.dynamicTest("c", () -> say("c")))));
    }
    @TestFactory List<DynamicTest> failingFactory() { return List.of(DynamicTest.dynamicTest("a", () -> fail("no"))); }

    static boolean no() { return false; }
    @Test @EnabledOnOs(OS.LINUX) void onLinux() { say("linux"); }
    @Test @EnabledOnOs(OS.WINDOWS) void onWindows() { fail(); }
    @Test @EnabledOnJre(JRE.JAVA_8) void onEight() { fail(); }
    @Test @DisabledOnJre(JRE.JAVA_11) void notOnEleven() {}
    @Test @EnabledIf("no") void never() { fail(); }
    @Test @EnabledIfSystemProperty(named = "no.such", matches = ".*") void byProperty() { fail(); }
    @Test @DisabledIfEnvironmentVariable(named = "NO_SUCH", matches = ".*") void byVariable() {}
}
