import static org.junit.jupiter.api.Assertions.*;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.*;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.*;

class Five {
    static void say(Object text) { System.out.println(text); }

    @Retention(RetentionPolicy.RUNTIME) @Test @Tag("fast") @interface Fast {}
    @Retention(RetentionPolicy.RUNTIME) @BeforeEach @interface Prepare {}
    enum Colour { RED, GREEN, BLUE }

    interface Top {
        @BeforeEach default void topUp() { say("topUp"); }
        @AfterEach default void topDown() { say("topDown"); }
        @BeforeAll static void topAll() { say("topAll"); }
    }

    interface Face extends Top {
        @BeforeAll static void faceAll() { say("faceAll"); }
        @AfterAll static void faceEnd() { say("faceEnd"); }
        @BeforeEach default void faceUp() { say("faceUp"); }
        @AfterEach default void faceDown() { say("faceDown"); }
        @Test default void fromInterface() { say("fromInterface"); }
    }

    abstract static class Base {
        @BeforeAll static void baseAll() { say("baseAll"); }
        @BeforeAll static void hidden() { say("base hidden"); }
        @AfterAll static void baseEnd() { say("baseEnd"); }
        @BeforeEach void baseUp() { say("baseUp"); }
        @BeforeEach void overridden() { say("base overridden"); }
        @BeforeEach void marked() { say("base marked"); }
        @AfterEach void baseDown() { say("baseDown"); }
        @Test void inherited() { say("inherited"); }
        @Test void replaced() { fail(); }
    }

    static class Order extends Base implements Face {
        Order() { say("new"); }
        @BeforeAll static void hidden() { say("own hidden"); }
        @AfterAll static void ownEnd() { say("ownEnd"); }
        @BeforeEach void zebra() { say("zebra"); }
        @Prepare void apple() { say("apple"); }
        @BeforeEach void aVeryLongName() { say("aVeryLongName"); }
        @Override void overridden() { say("own overridden"); }
        @BeforeEach @Override void marked() { say("own marked"); }
        @AfterEach void downOne() { say("downOne"); }
        @AfterEach void downTwo() { say("downTwo"); }
        @org.junit.Before public void ofFour() { say("ofFour"); }
        @Override void replaced() { say("replaced"); }
        @Fast void fails() { assertEquals(1, 2); }
        @Test void assumes() { Assumptions.assumeTrue(false); say("after"); }
        @Disabled @Test void disabled() { fail(); }
        @Test private void unseen() { fail(); }
    }

    static class Outer {
        int count;
        Outer() { say("new Outer"); }
        @BeforeAll static void all() { say("outer all"); }
        @BeforeEach void up() { say("outer up " + ++count); }
        @AfterEach void down() { say("outer down"); }
        @AfterAll static void end() { say("outer end"); }

        @Nested @TestInstance(TestInstance.Lifecycle.PER_CLASS)
        class Middle {
            Middle() { say("new Middle"); }
            @BeforeAll void all() { say("middle all " + ++count); }
            @BeforeEach void up() { say("middle up"); }
            @AfterEach void down() { say("middle down"); }
            @AfterAll void end() { say("middle end"); }
            @Test void test() { say(count); }

            @Nested class Inner {
                Inner() { say("new Inner"); }
                @RepeatedTest(1) void test() { say(count); }
            }
        }

        @Nested @Disabled class Off {
            @Nested class Inner {
                @Test void test() { fail(); }
            }
        }

        class NotNested {
            @Test void test() { fail(); }
        }
    }

    static class ConstructorFails {
        ConstructorFails() { throw new IllegalStateException(); }
        @AfterEach void down() { say("down"); }
        @AfterAll static void end() { say("end"); }
        @Test void test() {}
    }

    static class BeforeAllFails {
        @BeforeAll static void all() { fail("no"); }
        @AfterEach void down() { say("down"); }
        @AfterAll static void end() { say("end"); }
        @Test void test() { say("test"); }
    }

    static class Informed {
        static void show(TestInfo info) {
            say(info.getDisplayName() + info.getTestClass().get().getName() + info.getTestMethod().map(m -> m.getName()));
        }

        @BeforeAll static void all(TestInfo info) { show(info); }
        @BeforeEach void up(TestInfo info) { show(info); }
        @Test void plain(TestInfo info) { show(info); }

        @Nested @TestInstance(TestInstance.Lifecycle.PER_CLASS) class Inner {
            @AfterAll void end(TestInfo info) { show(info); }
            @Test @DisplayName(" in <words> ") void named() {}
        }
    }

    abstract static class Generic<T> {
        @ParameterizedTest @ValueSource(strings = {"a", "b"}) void take(T value) { say("generic"); }
        @BeforeEach public void bridged() { say("bridged"); }
    }

    public static class Specific extends Generic<String> {
        @ParameterizedTest @ValueSource(strings = {"c", "d"}) @Override void take(String value) { say(value); }
    }

    static class Parameters {
        @ParameterizedTest @ValueSource(ints = {1, -2}) void widened(long n) { say(n); }
        @ParameterizedTest @ValueSource(chars = {'a', 'b'}) void boxed(Object c) { say(c); }
        @ParameterizedTest @NullSource @ValueSource(strings = "é") void texts(String s) { say(s == null); }
        @ParameterizedTest @EnumSource(names = "GREEN", mode = EnumSource.Mode.EXCLUDE) void colours(Colour c) { say(c); }
    }

    static class Asserting {
        final ThreadLocal<String> local = new ThreadLocal<>();
        @BeforeEach void up() { local.set("set"); }
        @Test @Timeout(60) void sameThread() { say(local.get()); }
        @Test @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD) void ownThread() { say(local.get()); }

        @Test void times() {
            say(assertTimeout(Duration.ofMinutes(1), () -> local.get()));
            say(assertTimeoutPreemptively(Duration.ofMinutes(1), () -> local.get(), "slow"));
            assertThrows(Error.class, () -> assertTimeoutPreemptively(Duration.ofMinutes(1), () -> { fail(); }));
        }

        @Test void assertions() {
            assertIterableEquals(List.of(1), List.of(1));
            assertLinesMatch(List.of("a+"), List.of("aa"));
            assertInstanceOf(String.class, assertDoesNotThrow(() -> ""));
            say(assertThrows(Error.class, () -> assertThrows(Error.class, () -> {})).getMessage());
            say(assertThrows(Error.class, () -> assertArrayEquals(new int[] {1}, new int[] {2})).getMessage());
            say(assertThrows(Error.class, () -> assertAll("all", () -> assertNull(1), () -> assertTrue(false))).getMessage());
        }
    }

    static class Interrupts {
        @Test void leavesTheFlagSet() { Thread.currentThread().interrupt(); }
        @AfterEach void down() { say(Thread.currentThread().isInterrupted()); }
        @AfterAll static void end() { say(Thread.interrupted()); }
    }
}
