import static org.hamcrest.CoreMatchers.hasItem;
import static org.hamcrest.CoreMatchers.is;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.junit.Assert.*;

import java.util.List;
import org.junit.*;
import org.junit.runner.RunWith;
import org.junit.runners.JUnit4;

public class Four {
    static void say(String text) { System.out.println(text); }

    interface Unseen {
        @Before default void inInterface() { say("interface"); }
    }

    abstract static class Base implements Unseen {
        @BeforeClass public static void baseClass() { say("baseClass"); }
        @BeforeClass public static void hidden() { say("base hidden"); }
        @AfterClass public static void baseClassEnd() { say("baseClassEnd"); }
        @Before public void baseUp() { say("baseUp"); }
        @Before public void overridden() { say("base overridden"); }
        @Before public void marked() { say("base marked"); }
        @After public void baseDown() { say("baseDown"); }
        @Test public void inherited() { say("inherited"); }
        @Test public void replaced() { fail(); }
    }

    @RunWith(JUnit4.class)
    public static class Order extends Base {
        public Order() { say("new"); }
        @BeforeClass public static void ownClass() { say("ownClass"); }
        @BeforeClass public static void hidden() { say("own hidden"); }
        @AfterClass public static void ownClassEnd() { say("ownClassEnd"); }
        @Before public void zebra() { say("zebra"); }
        @Before public void apple() { say("apple"); }
        @Before public void aVeryLongName() { say("aVeryLongName"); }
        @Override public void overridden() { say("own overridden"); }
        @Before @Override public void marked() { say("own marked"); }
        @After public void downOne() { say("downOne"); }
        @After public void downTwo() { say("downTwo"); }
        @Override public void replaced() { say("replaced"); }
        @Test public void fails() { assertEquals("a", "b"); }
        @Test public void assumes() { Assume.assumeTrue(false); say("after"); }
        @Ignore("later") @Test public void ignored() { fail(); }
    }

    public static class Ends {
        final ThreadLocal<String> local = new ThreadLocal<>();
        @Before public void up() { local.set("set"); }
        @After public void down() { say("down"); }
        @Test(expected = RuntimeException.class) public void expected() { throw new IllegalStateException(); }
        @Test(expected = IllegalStateException.class) public void other() { throw new RuntimeException(); }
        @Test(expected = AssertionError.class) public void nothing() {}
        @Test(expected = Error.class) public void assumesInstead() { Assume.assumeTrue(false); }
        @Test(timeout = 60_000) public void limited() { say(local.get() + Thread.currentThread().isDaemon()); }
        @Test(timeout = 60_000, expected = Error.class) public void both() { throw new Error(); }

        @Test public void assertions() {
            assertEquals(1.0, 1.05, 0.1);
            assertArrayEquals(new int[][] {{1}}, new int[][] {{1}});
            assertThat(List.of(1, 2), hasItem(2));
            assertThrows(ArithmeticException.class, () -> Math.floorDiv(1, 0));
            say(assertThrows(AssertionError.class, () -> assertThat(1, is(2))).getMessage());
            say(assertThrows(AssertionError.class, () -> assertEquals("abc", "axc")).getMessage());
            say(assertThrows(AssertionError.class, () -> assertArrayEquals(new int[] {1}, new int[] {2})).getMessage());
        }
    }

    public static class SetUpFails extends Ends2 {
        @Before public void second() { say("second"); }
    }

    public abstract static class Ends2 {
        @Before public void first() { throw new IllegalStateException(); }
        @After public void down() { say("down"); }
        @Test public void test() { say("test"); }
    }

    public static class TearDownFails {
        @After public void one() { say("one"); fail(); }
        @After public void two() { say("two"); fail(); }
        @Test public void assumes() { Assume.assumeTrue(false); }
    }

    @Ignore
    public static class Ignored {
        @Test public void test() { say("test"); }
    }

    public static class NotIgnored extends Ignored {}

    public static class Interrupts {
        @Test public void leavesTheFlagSet() { Thread.currentThread().interrupt(); }
        @After public void down() { say("" + Thread.currentThread().isInterrupted()); }
        @AfterClass public static void end() { say("" + Thread.interrupted()); }
    }
}
