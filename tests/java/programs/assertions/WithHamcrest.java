import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.*;

import java.util.*;
import org.hamcrest.*;

/** Prints how each assertion ends, from the one whose number is the argument. */
public class WithHamcrest {
    public static class Bean {
        public int getSize() {
            return 1;
        }

        public boolean isOpen() {
            return true;
        }

        @Override
        public String toString() {
            return "Bean";
        }
    }

    static class Even extends TypeSafeMatcher<Integer> {
        @Override
        protected boolean matchesSafely(Integer value) {
            return value % 2 == 0;
        }

        @Override
        public void describeTo(Description description) {
            description.appendText("even");
        }
    }

    static final Attempt[] ATTEMPTS = {
        () -> assertThat(1, is(allOf(greaterThan(0), not(equalTo(2)), instanceOf(Integer.class)))),
        () -> assertThat("reason", 1L, is(2L)),
        () -> assertThat(1.5, closeTo(1, 0.1)),
        () -> assertThat("abc", both(startsWith("a")).and(matchesPattern("x+"))),
        () -> assertThat(null, notNullValue()),
        () -> assertThat(List.of(1, 2), containsInAnyOrder(2, 3)),
        () -> assertThat(List.of(1, 2), everyItem(lessThan(2))),
        () -> assertThat(List.of(1), hasSize(2)),
        () -> assertThat(new Integer[] {1}, arrayContaining(2)),
        () -> assertThat(Map.of("k", 1), hasEntry("k", 2)),
        () -> assertThat(3, new Even()),
        () -> assertThat(new Bean(), hasToString("other")),
        () -> assertThat(new Bean(), hasProperty("open", is(true))),
        () -> assertThat(new Bean(), hasProperty("size", is(2))),
        () -> assertThat(new Bean(), hasProperty("absent")),
        () -> assertThat(new Bean(), samePropertyValuesAs(new Bean())),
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
