import java.util.stream.Stream;
import org.junit.jupiter.api.*;
import org.junit.jupiter.api.condition.*;
import org.junit.jupiter.api.extension.*;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.*;

class Older {
    @RegisterExtension BeforeEachCallback callback = context -> System.out.println(context.getDisplayName());

    static Stream<String> texts() { return Stream.of("a", "b"); }

    @ParameterizedTest @MethodSource("texts") void method(String text, TestInfo info) { System.out.println(text + info.getTags()); }
    @ParameterizedTest @CsvSource({"1, 2", "2, 2"}) void failsSecond(int a, long b) { Assertions.assertNotEquals((long) a, b); }
    @Test @EnabledOnOs(OS.WINDOWS) void onWindows() {}
    @TestFactory Stream<DynamicTest> factory() { return Stream.of(DynamicTest.dynamicTest("a", () -> System.out.println("a"))); }
}
