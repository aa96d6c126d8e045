import static org.mockito.BDDMockito.then;
import static org.mockito.Mockito.*;

import java.io.File;
import java.net.Socket;
import java.sql.Connection;
import java.time.Clock;
import java.time.Instant;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.*;
import org.mockito.*;
import org.mockito.quality.Strictness;

/** What Mockito can do from release 2 on. It must print the same as on the JVM. */
@SuppressWarnings("unchecked")
public class Recent {
    static class Hidden {
        public String inherited() {
            return "real";
        }
    }

    public static class Shown extends Hidden {}

    abstract static class Greeter {
        private final String greeting;

        Greeter() {
            this("hello");
        }

        Greeter(String greeting) {
            this.greeting = greeting + name() + length();
        }

        abstract String name();

        abstract int length();

        String greet() {
            return greeting + " " + name();
        }
    }

    interface Source extends Supplier<String> {
        @Override
        String get();

        default String twice() {
            return get() + get();
        }

        Optional<String> maybe();

        Source self();

        int sum(int... numbers);

        Map<String, Source> children();
    }

    static class Fixture {
        @Spy Greeter greeter;
        @Mock(name = "named", answer = Answers.RETURNS_SELF) Source source;
    }

    interface Step {
        void run() throws Exception;
    }

    static void show(Object... values) {
        System.out.println(Arrays.toString(values));
    }

    static void attempt(Step step) {
        try {
            step.run();
            show("passes");
        } catch (Exception | AssertionError failure) {
            show(failure.getClass().getName());
        }
    }

    static void interfaces() {
        Source source = mock(Source.class);
        Supplier<String> supplier = source;
        when(source.get()).thenReturn("ab");
        when(source.twice()).thenCallRealMethod();
        when(source.sum(1, 2)).thenReturn(3);
        show(supplier.get(), source.twice(), source.maybe(), source.sum(1, 2), source.sum());
        then(source).should(times(3)).get();
        attempt(() -> verify(source, after(10).never()).self());
        attempt(() -> verify(source).sum(2, 1));
        attempt(() -> when(source.self()).thenCallRealMethod());
        reset(source);
        source.get();
        clearInvocations(source);
        show(mockingDetails(source).getInvocations());
        Function<Object, String> function = mock(Function.class);
        when(function.apply(argThat((String text) -> text.length() > 1))).then(AdditionalAnswers.returnsFirstArg());
        show(function.apply("long"), function.apply("s"), mock(Shown.class).inherited());
        Source deep = mock(Source.class, RETURNS_DEEP_STUBS);
        when(deep.children().get("a").get()).thenReturn("deep");
        show(deep.children().get("a").get());
        attempt(() -> mock(Source.class, RETURNS_SMART_NULLS).self().get());
        attempt(() -> verify(mock(Source.class, withSettings().stubOnly())).get());
        attempt(() -> mock(String.class));
    }

    static void constructors() {
        show(spy(Greeter.class).greet());
        show(mock(Greeter.class, withSettings().useConstructor("hi").defaultAnswer(CALLS_REAL_METHODS)).greet());
        attempt(() -> mock(Greeter.class, withSettings().useConstructor(1)));
    }

    static void ofTheJdk() throws Exception {
        Clock clock = mock(Clock.class);
        when(clock.instant()).thenReturn(Instant.EPOCH);
        File file = mock(File.class);
        when(file.exists()).thenReturn(true);
        Socket socket = mock(Socket.class);
        when(socket.getPort()).thenReturn(80);
        Connection connection = mock(Connection.class);
        Future<String> future = mock(Future.class);
        when(future.get(anyLong(), any())).thenThrow(TimeoutException.class);
        attempt(() -> future.get(1, TimeUnit.SECONDS));
        ThreadPoolExecutor pool = mock(ThreadPoolExecutor.class);
        Thread thread = mock(Thread.class);
        thread.start();
        verify(thread).start();
        show(clock.instant(), file.exists(), socket.getPort(), connection.isClosed(), pool.getActiveCount());
        show(mock(ReentrantLock.class).tryLock(), mock(CompletableFuture.class).isDone());
        IllegalStateException failure = mock(IllegalStateException.class);
        doThrow(failure).when(connection).close();
        try {
            connection.close();
        } catch (IllegalStateException caught) {
            show(caught == failure);
        }
    }

    static void session(Consumer<Fixture> test) {
        Fixture fixture = new Fixture();
        MockitoSession session = mockitoSession().initMocks(fixture).strictness(Strictness.STRICT_STUBS).startMocking();
        test.accept(fixture);
        try {
            session.finishMocking();
        } catch (RuntimeException failure) {
            show(failure.getMessage());
        }
    }

    public static void main(String[] args) throws Exception {
        interfaces();
        constructors();
        session(fixture -> show(fixture.source.self(), fixture.greeter.greet()));
        session(fixture -> {
            when(fixture.source.get()).thenReturn("unused");
            doReturn("unused").when(fixture.greeter).name();
            lenient().when(fixture.source.twice()).thenReturn("unused");
        });
        ofTheJdk();
    }
}
