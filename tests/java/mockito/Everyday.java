import static org.mockito.BDDMockito.given;
import static org.mockito.Mockito.*;

import java.io.IOException;
import java.util.*;
import java.util.concurrent.*;
import org.mockito.*;
import org.mockito.stubbing.Answer;

/** What every release of Mockito can do. It must print the same as on the JVM. */
@SuppressWarnings({"unchecked", "deprecation"})
public class Everyday {
    interface Store<K> {
        String get(K key) throws IOException;

        void put(K key, String value);

        int size();

        double load(long since, float weight);

        String join(String separator, Object... parts);

        List<String> names();

        Store<K> parent();
    }

    public static class Account implements Comparable<Account> {
        private final String owner;
        private int balance = 5;

        Account(String owner) {
            this.owner = owner;
        }

        String owner() {
            return owner;
        }

        int deposit(int amount) {
            return balance += amount + fee();
        }

        protected int fee() {
            return -1;
        }

        final String sealed() {
            return "final";
        }

        @Override
        public int compareTo(Account other) {
            return 42;
        }

        @Override
        public boolean equals(Object other) {
            return true;
        }

        @Override
        public int hashCode() {
            return 1;
        }
    }

    abstract static class Shape {
        abstract int area();

        int twice() {
            return 2 * area();
        }
    }

    static final class Closed {
        int value() {
            return 1;
        }
    }

    static class Service {
        private Store<String> store;
        private Runnable listener;

        void save(String value) {
            store.put("key", value);
            listener.run();
        }
    }

    static class Built {
        final Runnable listener;

        Built(Runnable listener) {
            this.listener = listener;
        }
    }

    static class Fixture {
        @Mock Store<String> store;
        @Mock Runnable listener;
        @Spy Account account = new Account("ann");
        @Captor ArgumentCaptor<String> values;
        @InjectMocks Service service;
        @InjectMocks Built built;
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
            show(failure.getClass().getName(), failure.getMessage());
        }
    }

    static void stubbing() throws Exception {
        Store<String> store = mock(Store.class, "store");
        show(store.get("a"), store.size(), store.load(1, 2), store.names(), store.parent(), store);
        when(store.get("a")).thenReturn("one", "two").thenThrow(new IOException("three"));
        when(store.get(startsWith("b"))).thenAnswer(call -> call.getArguments()[0] + "!");
        given(store.load(anyLong(), eq(2f))).willReturn(0.5);
        when(store.join(eq(","), eq(1), anyString())).thenReturn("joined");
        doReturn(3).when(store).size();
        doNothing().doThrow(new IllegalStateException("full")).when(store).put(anyString(), anyString());
        show(store.get("a"), store.get("a"), store.get("bc"), store.get("c"), store.size());
        show(store.load(7, 2), store.load(7, 3), store.join(",", 1, "x"), store.join(",", 2, "x"));
        attempt(() -> store.get("a"));
        attempt(() -> store.put("a", "b"));
        attempt(() -> store.put("a", "b"));
        when(store.names()).thenThrow(ArithmeticException.class);
        attempt(store::names);
        reset(store);
        show(store.size(), mockingDetails(store).isMock(), mockingDetails("text").isMock());
    }

    static void verifying() throws Exception {
        Store<String> store = mock(Store.class, "store");
        Runnable listener = mock(Runnable.class, "listener");
        store.put("a", "1");
        listener.run();
        store.put("b", "2");
        ArgumentCaptor<String> keys = ArgumentCaptor.forClass(String.class);
        verify(store, times(2)).put(keys.capture(), anyString());
        show(keys.getAllValues());
        verify(store, never()).size();
        verify(store, atLeast(1)).put("a", "1");
        verify(store, atMost(1)).put("b", "2");
        verify(store, timeout(10)).put("b", "2");
        attempt(() -> verify(store).size());
        attempt(() -> verify(store, timeout(10)).size());
        attempt(() -> verify(store, times(3)).put(anyString(), anyString()));
        attempt(() -> verify(listener, never()).run());
        attempt(() -> verifyNoMoreInteractions(store));
        attempt(() -> verifyNoMoreInteractions(listener));
        InOrder order = inOrder(store, listener);
        order.verify(listener).run();
        attempt(() -> order.verify(store).put("a", "1"));
        order.verify(store).put("b", "2");
    }

    static void classes() throws Exception {
        Account account = mock(Account.class);
        when(account.compareTo(null)).thenReturn(7);
        Comparable<Account> comparable = account;
        show(account.owner(), account.deposit(1), account.sealed());
        show(comparable.compareTo(null), account.equals("other"), account.equals(account));
        show(account.getClass() == Account.class, account.hashCode() == System.identityHashCode(account));
        Account spied = spy(new Account("bob"));
        doReturn(0).when(spied).fee();
        show(spied.owner(), spied.deposit(2));
        verify(spied).fee();
        Shape shape = mock(Shape.class);
        when(shape.area()).thenReturn(4);
        when(shape.twice()).thenCallRealMethod();
        show(shape.twice());
        try {
            show(mock(Closed.class).value());
        } catch (RuntimeException refusal) {
            show(refusal.getClass());
        }
        ExecutorService pool = mock(ExecutorService.class);
        doAnswer(call -> {
            ((Runnable) call.getArguments()[0]).run();
            return null;
        }).when(pool).execute(any(Runnable.class));
        pool.execute(() -> show("runs"));
        CountDownLatch latch = mock(CountDownLatch.class);
        latch.await();
        ArrayList<String> list = mock(ArrayList.class);
        when(list.get(3)).thenReturn("third");
        show(list.get(3), list.size(), list.isEmpty(), latch.getCount());
    }

    static void settings() throws Exception {
        Store<String> deep = mock(Store.class, RETURNS_DEEP_STUBS);
        when(deep.parent().parent().size()).thenReturn(9);
        show(deep.parent().parent().size(), deep.parent().size());
        Answer<Object> eleven = call -> 11;
        Object both = mock(Shape.class, withSettings().extraInterfaces(Callable.class).defaultAnswer(eleven));
        show(((Shape) both).area(), ((Callable<?>) both).call());
        List<String> real = new ArrayList<>();
        List<String> front = mock(List.class, AdditionalAnswers.delegatesTo(real));
        front.add("through");
        show(real, mock(Store.class, RETURNS_MOCKS).parent().size());
    }

    static void annotations() {
        Fixture fixture = new Fixture();
        MockitoAnnotations.initMocks(fixture);
        fixture.service.save("value");
        verify(fixture.store).put(eq("key"), fixture.values.capture());
        verify(fixture.listener).run();
        show(fixture.values.getValue(), fixture.account.owner(), fixture.store, fixture.built.listener);
    }

    static void misuse() {
        Store<String> store = mock(Store.class, "store");
        attempt(() -> when(store.size()).thenThrow(new IOException()));
        attempt(() -> doReturn("text").when(store).size());
        attempt(() -> store.put(anyString(), "raw"));
        attempt(() -> verify("text"));
        attempt(() -> {
            when(store.size());
            store.size();
        });
    }

    public static void main(String[] args) throws Exception {
        stubbing();
        verifying();
        classes();
        misuse();
        settings();
        annotations();
    }
}
