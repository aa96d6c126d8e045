import static com.google.common.truth.Truth.*;

import com.google.common.collect.*;
import com.google.common.reflect.TypeToken;
import com.google.common.truth.Correspondence;
import java.util.*;

/** Prints how each assertion ends, from the one whose number is the argument. */
public class WithTruth {
    static int count() {
        return 1;
    }

    static final Attempt[] ATTEMPTS = {
        () -> assertThat(1).isEqualTo(1),
        () -> assertThat(1).isEqualTo(2),
        () -> assertThat(count()).isAtLeast(2),
        () -> assertWithMessage("of %s", "mine").that(true).isFalse(),
        () -> assertThat(1.5).isWithin(0.1).of(1),
        () -> assertThat("abc").containsMatch("x+"),
        () -> assertThat("a\nb\nc").isEqualTo("a\nx\nc"),
        () -> assertThat(List.of(1, 2)).containsExactly(2, 1).inOrder(),
        () -> assertThat(List.of(1, 2)).containsExactly(1, 3),
        () -> assertThat(List.of("1")).comparingElementsUsing(Correspondence.transforming(String::length, "has length")).contains(2),
        () -> assertThat(ImmutableMap.of("k", 1)).containsEntry("k", 2),
        () -> assertThat(new int[] {1}).isEqualTo(new int[] {2}),
        () -> assertThat(Optional.of(1)).hasValue(2),
        () -> assertThat(new Error("a")).hasMessageThat().isEqualTo("b"),
        () -> assertThat(ImmutableMultiset.of(1, 1)).hasCount(1, 1),
        () -> assertThat("a").isInstanceOf(Number.class),
        () -> assertThat(new TypeToken<HashMap<String, List<? extends Number>>>() {}.getSupertype(Map.class)).isNull(),
        () -> assertThat(new TypeToken<Map<String, int[]>>() {}
                .resolveType(Map.class.getMethod("entrySet").getGenericReturnType())).isNull(),
        () -> assertThat(new TypeToken<List<Integer>>() {}.isSubtypeOf(new TypeToken<Iterable<? extends Number>>() {})).isTrue(),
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
