import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.*;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;

class Refused {
    @Retention(RetentionPolicy.RUNTIME) @TestMethodOrder(MethodOrderer.MethodName.class) @interface InOrder {}

    @TestMethodOrder(MethodOrderer.MethodName.class) // error: @TestMethodOrder
    abstract static class Ordered {}

    static class Inherits extends Ordered {
        @Nested class Inner { @Test void test() {} }
    }

    @InOrder // error: @TestMethodOrder (on @InOrder)
    static class Composed { @Test void test() {} }

    static class Folder {
        @TempDir java.io.File folder; // error: @TempDir
        @Test void test() {}
    }

    static class NotStatic {
        @BeforeAll void all() {} // error: NotStatic.all to be static
        @Test void test() {}
    }

    static class Methods {
        @Test void fine() {} // verified

        @Test void fine(StringBuilder text) {} // error: no extension supplies the StringBuilder parameter

        @Test void writes(@TempDir java.io.File folder) {} // error: @TempDir

        @ParameterizedTest void withoutSource(int n) {} // error: nothing gives arguments

        @TestTemplate void withoutProvider() {} // error: no extension gives
    }

    public static class WithFiles {
        @org.junit.Rule public org.junit.rules.TemporaryFolder folder = new org.junit.rules.TemporaryFolder();
        @org.junit.Test public void test() {} // error: not supported
    }

    public static class HiddenRule {
        @org.junit.Rule org.junit.rules.TestName name = new org.junit.rules.TestName();
        @org.junit.Test public void test() {} // error: must be public
    }

    public static class Suited extends junit.framework.TestCase {
        public static junit.framework.Test suite() {
            return new junit.extensions.TestSetup(new junit.framework.TestSuite(Suited.class));
        }
        public void testOne() {} // error: cannot run Refused$Suited.testOne alone
        public void testTwo() {} // error: cannot run Refused$Suited.testTwo alone
    }

    public static class NotPublic {
        @org.junit.Test void test() {} // error: to be public
    }
}
