import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.List;
import org.junit.jupiter.api.*;
import org.junit.jupiter.api.condition.*;
import org.junit.jupiter.api.extension.*;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.*;

class Refused {
    static class Plugin implements Extension {}
    @Retention(RetentionPolicy.RUNTIME) @ExtendWith(Plugin.class) @interface Plugged {}

    @ExtendWith(Plugin.class) // error: @ExtendWith
    abstract static class Extended {}

    static class Inherits extends Extended {
        @Nested class Inner { @Test void test() {} }
    }

    @Plugged // error: @ExtendWith (on @Plugged)
    static class Composed { @Test void test() {} }

    static class Registers {
        @RegisterExtension // error: @RegisterExtension
        Plugin plugin = new Plugin();
        @Test void test() {}
    }

    static class Folder {
        @TempDir java.io.File folder; // error: @TempDir
        @Test void test() {}
    }

    @TestMethodOrder(MethodOrderer.MethodName.class) // error: @TestMethodOrder
    static class Ordered { @Test void test() {} }

    static class NotStatic {
        @BeforeAll void all() {} // error: NotStatic.all to be static
        @Test void test() {}
    }

    static class Methods {
        @Test void fine() {} // verified

        @TestFactory // error: @TestFactory
        List<DynamicTest> factory() { return List.of(); }

        @Test
        @EnabledOnOs(OS.LINUX) // error: @EnabledOnOs
        void conditional() {}

        @Test void fine(TestReporter reporter) {} // error: TestReporter parameter

        @ParameterizedTest
        @CsvSource("1") // error: @CsvSource
        void table(int n) {}

        @ParameterizedTest
        @ValueSource(strings = "1") // error: from String to int
        void converted(int n) {}

        @ParameterizedTest void withoutSource(int n) {} // error: nothing gives arguments
    }

    @org.junit.runner.RunWith(org.junit.runners.Parameterized.class) // error: @RunWith
    public static class Runner { @org.junit.Test public void test() {} }

    public static class Ruled {
        @org.junit.Rule // error: @Rule
        public org.junit.rules.TestName name = new org.junit.rules.TestName();
        @org.junit.Test public void test() {}
    }

    public static class Three extends junit.framework.TestCase { // error: TestCase
        public void testOld() {}
    }

    public static class NotPublic {
        @org.junit.Test void test() {} // error: to be public
    }
}
