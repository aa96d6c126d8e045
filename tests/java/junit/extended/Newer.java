import java.util.List;
import org.junit.jupiter.api.*;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.*;

class Newer {
    record Resource(String name) implements AutoCloseable {
        public void close() { System.out.println("close " + name); }
    }

    static final List<Arguments> rows = List.of(Arguments.argumentSet("first", 1), Arguments.of(2));

    @ParameterizedTest @FieldSource("rows") void field(int n) { System.out.println(n); }

    static class Closing {
        @AutoClose static Resource shared = new Resource("shared");
        @AutoClose Resource own = new Resource("own");
        @RegisterExtension Extended.Talker talker = new Extended.Talker("field");
        @Test void test() { System.out.println("test"); }
    }
}
