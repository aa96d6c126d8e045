import static org.mockito.Mockito.*;

import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.function.*;
import org.mockito.*;

/** Mocks that threads share. The comment on each case is its verdict, or the kind of its violation. */
@SuppressWarnings("unchecked")
public class Shared {
    static class Counter {
        int count;

        void add() {
            count++;
        }

        synchronized void addSafely() {
            count++;
        }
    }

    static int plain;

    static Thread start(Runnable task) {
        Thread thread = new Thread(task);
        thread.start();
        return thread;
    }

    static void both(Runnable one, Runnable other) throws InterruptedException {
        Thread first = start(one), second = start(other);
        first.join();
        second.join();
    }

    static void counted() throws Exception {
        Runnable listener = mock(Runnable.class);
        Runnable twice = () -> {
            listener.run();
            listener.run();
        };
        both(twice, twice);
        verify(listener, times(4)).run();
    }

    static void countedByHand() throws Exception {
        AtomicInteger calls = new AtomicInteger();
        Runnable listener = calls::incrementAndGet;
        Runnable twice = () -> {
            listener.run();
            listener.run();
        };
        both(twice, twice);
        assert calls.get() == 4;
    }

    static void consecutive(boolean expectsOneOrder) throws Exception {
        IntSupplier source = mock(IntSupplier.class);
        when(source.getAsInt()).thenReturn(1, 2);
        int[] got = new int[2];
        both(() -> got[0] = source.getAsInt(), () -> got[1] = source.getAsInt());
        assert got[0] + got[1] == 3;
        assert !expectsOneOrder || got[0] == 1;
    }

    static void captured() throws Exception {
        Consumer<String> sink = mock(Consumer.class);
        both(() -> sink.accept("a"), () -> sink.accept("b"));
        ArgumentCaptor<String> values = ArgumentCaptor.forClass(String.class);
        verify(sink, times(2)).accept(values.capture());
        assert values.getValue().equals("b");
    }

    static void capturedWhenCalled() throws Exception {
        Consumer<String> sink = mock(Consumer.class);
        ArgumentCaptor<String> values = ArgumentCaptor.forClass(String.class);
        doNothing().when(sink).accept(values.capture());
        both(() -> sink.accept("a"), () -> sink.accept("b"));
        assert values.getAllValues().size() == 2;
    }

    static void ordered() throws Exception {
        Runnable one = mock(Runnable.class), other = mock(Runnable.class);
        both(one, other);
        InOrder order = inOrder(one, other);
        order.verify(one).run();
        order.verify(other).run();
    }

    static Runnable calledBy(int threads) {
        Runnable listener = mock(Runnable.class);
        for (int i = 0; i < threads; i++) {
            start(listener);
        }
        return listener;
    }

    static void blockingAnswer(boolean isReleased) throws Exception {
        CountDownLatch gate = new CountDownLatch(1);
        Consumer<String> sink = mock(Consumer.class);
        doAnswer(call -> {
            gate.await();
            return null;
        }).when(sink).accept("wait");
        both(() -> sink.accept("wait"), () -> {
            sink.accept("pass");
            if (isReleased) {
                gate.countDown();
            }
        });
    }

    static void racyAnswer() throws Exception {
        IntSupplier source = mock(IntSupplier.class);
        when(source.getAsInt()).thenAnswer(call -> plain++);
        both(source::getAsInt, source::getAsInt);
    }

    static void raceAround() throws Exception {
        Runnable listener = mock(Runnable.class);
        both(() -> {
            plain = 1;
            listener.run();
        }, () -> {
            listener.run();
            plain = 2;
        });
    }

    static void lockingMatcher() throws Exception {
        Counter counter = new Counter();
        Predicate<String> filter = mock(Predicate.class);
        when(filter.test(argThat(text -> {
            counter.addSafely();
            return true;
        }))).thenReturn(true);
        both(() -> filter.test("a"), () -> filter.test("b"));
        assert counter.count == 2;
    }

    static void spied(Consumer<Counter> call) throws Exception {
        Counter counter = spy(new Counter());
        both(() -> call.accept(counter), () -> call.accept(counter));
        assert counter.count == 2;
    }

    static void addToBoth(List<String> list) throws Exception {
        both(() -> list.add("a"), () -> list.add("b"));
    }

    static void answeredByTheJdk() throws Exception {
        Set<String> seen = new HashSet<>();
        List<String> list = mock(List.class);
        when(list.add(any())).then(AdditionalAnswers.<Boolean, String>answer(seen::add));
        addToBoth(list);
    }

    static void changingArgument() throws Exception {
        Consumer<List<String>> sink = mock(Consumer.class);
        List<String> list = new ArrayList<>(List.of("a"));
        sink.accept(list);
        start(() -> list.set(0, "a"));
        verify(sink).accept(new ArrayList<>(List.of("a")));
    }

    static void polled() throws Exception {
        AtomicBoolean done = new AtomicBoolean();
        BooleanSupplier isDone = mock(BooleanSupplier.class);
        when(isDone.getAsBoolean()).thenAnswer(call -> done.get());
        start(() -> done.set(true));
        while (!isDone.getAsBoolean()) {
            Thread.onSpinWait();
        }
    }

    static void thrown() throws Exception {
        Callable<String> task = mock(Callable.class);
        when(task.call()).thenThrow(new IllegalStateException());
        Runnable caller = () -> {
            try {
                task.call();
                assert false;
            } catch (Exception expected) {
                assert expected instanceof IllegalStateException;
            }
        };
        both(caller, caller);
    }

    static void ownMocks() throws Exception {
        Runnable user = () -> {
            IntSupplier source = mock(IntSupplier.class);
            when(source.getAsInt()).thenReturn(3);
            assert source.getAsInt() == 3;
            verify(source).getAsInt();
        };
        both(user, user);
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "counted" -> counted(); // verified
            case "counted-by-hand" -> countedByHand(); // verified
            case "consecutive" -> consecutive(false); // verified
            case "consecutive-order" -> consecutive(true); // assertion
            case "captured-order" -> captured(); // assertion
            case "captured-when-called" -> capturedWhenCalled(); // verified
            case "order-of-mocks" -> ordered(); // exception
            case "too-early" -> verify(calledBy(1), times(1)).run(); // exception
            case "timeout" -> verify(calledBy(2), timeout(1000).times(2)).run(); // verified
            case "timeout-short" -> verify(calledBy(1), timeout(100)).run(); // exception
            case "timeout-in-vain" -> verify(calledBy(1), timeout(1000).times(2)).run(); // exception
            case "timeout-overtaken" -> verify(calledBy(2), timeout(1000).times(1)).run(); // exception
            case "after" -> verify(calledBy(2), after(1000).times(2)).run(); // verified
            case "after-never" -> verify(calledBy(1), after(100).never()).run(); // exception
            case "blocking-answer" -> blockingAnswer(true); // verified
            case "blocked-answer" -> blockingAnswer(false); // deadlock
            case "racy-answer" -> racyAnswer(); // race
            case "race-around" -> raceAround(); // race
            case "locking-matcher" -> lockingMatcher(); // verified
            case "spy" -> spied(Counter::addSafely); // verified
            case "racy-spy" -> spied(Counter::add); // race
            case "racy-list" -> addToBoth(spy(new ArrayList<>())); // race
            case "racy-delegate" -> addToBoth(mock(List.class, AdditionalAnswers.delegatesTo(new ArrayList<>()))); // race
            case "racy-reference" -> answeredByTheJdk(); // race
            case "changing-argument" -> changingArgument(); // race
            case "polled" -> polled(); // verified
            case "thrown" -> thrown(); // verified
            case "own-mocks" -> ownMocks(); // verified
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}
