import static org.hamcrest.CoreMatchers.is;
import static org.junit.Assert.*;

import java.util.*;
import org.junit.*;
import org.junit.experimental.runners.Enclosed;
import org.junit.experimental.theories.*;
import org.junit.rules.*;
import org.junit.runner.*;
import org.junit.runners.*;
import org.junit.runners.model.*;

public class Ruled {
    static void say(Object text) { System.out.println(text); }

    static ExternalResource resource(String name) {
        return new ExternalResource() {
            @Override protected void before() { say("open " + name); }
            @Override protected void after() { say("close " + name); }
        };
    }

    public static class Rules {
        @ClassRule public static TestRule shared = resource("class");
        @Rule public TestRule chain = RuleChain.outerRule(resource("outer")).around(resource("inner"));
        @Rule public TestName name = new TestName();
        @Rule public ExpectedException thrown = ExpectedException.none();
        @Rule public ErrorCollector errors = new ErrorCollector();
        @Rule public MethodRule twice = (base, method, target) -> new Statement() {
            @Override public void evaluate() throws Throwable {
                say("rule of " + method.getName());
                base.evaluate();
            }
        };
        @BeforeClass public static void first() { say("first"); }
        @Before public void before() { say("before " + name.getMethodName()); }
        @After public void after() { say("after"); }
        @Test public void expects() { thrown.expect(IllegalStateException.class); thrown.expectMessage("no"); throw new IllegalStateException("no way"); }
        @Test public void expectsInVain() { thrown.expect(IllegalStateException.class); }
        @Test public void collects() { errors.checkThat(1, is(2)); say("goes on"); }
        @Test public void assumes() { Assume.assumeTrue(false); }
        @Ignore @Test public void ignored() {}
    }

    public static class Limited {
        @Rule public Timeout limit = Timeout.seconds(30);
        @Rule public TestWatcher watcher = new TestWatcher() {
            @Override protected void succeeded(Description test) { say("passed " + test.getMethodName()); }
        };
        @Test public void passes() { say(Thread.currentThread().isDaemon()); }
        @Test(timeout = 30_000, expected = ArithmeticException.class) public void divides() { say(1 / Integer.parseInt("0")); }
    }

    @RunWith(Parameterized.class)
    public static class Table {
        @Parameterized.Parameters(name = "{index}: {0}")
        public static List<Object[]> rows() { return Arrays.asList(new Object[][] {{"a", 1}, {"bb", 2}, {"c", 3}}); }
        @Parameterized.Parameter public String text;
        @Parameterized.Parameter(1) public int length;
        @Rule public TestName name = new TestName();
        @Test public void says() { say(name.getMethodName()); }
        @Test public void saysMore() { assertEquals(length, text.length()); say(text); }
    }

    @RunWith(Enclosed.class)
    public static class Outer {
        @BeforeClass public static void around() { say("outer set-up"); }
        public static class One { @Test public void test() { say("one"); } }
        public static class Two { @Test public void test() { say("two"); } }
    }

    @RunWith(Theories.class)
    public static class Theory1 {
        @DataPoints public static int[] numbers = {1, 2, 3};
        @Theory public void holds(int n) { say(n); }
    }

    public static class Three extends junit.framework.TestCase {
        public Three(String name) { super(name); }
        @Override protected void setUp() { say("set up " + getName()); }
        @Override protected void tearDown() { say("tear down"); }
        public void testPasses() { assertEquals(1, 1); }
        public void testFails() { assertEquals(1, 2); }
    }
}
