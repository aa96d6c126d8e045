import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.mockito.Mockito.*;

import java.util.concurrent.*;
import java.util.function.*;
import org.junit.jupiter.api.*;
import org.junit.jupiter.api.extension.ExtendWith;
import org.mockito.*;
import org.mockito.junit.jupiter.*;
import org.mockito.quality.Strictness;

@ExtendWith(MockitoExtension.class)
class ExtendedTest {
    @Mock Function<String, String> prices;
    @Mock Consumer<String> sink;
    @Captor ArgumentCaptor<String> sent;
    @InjectMocks Quoter quoter;

    @Test
    void passesInAPool() {
        when(prices.apply("tea")).thenReturn("2");
        ExecutorService pool = Executors.newSingleThreadExecutor();
        pool.execute(() -> quoter.quote("tea"));
        verify(sink, timeout(2000)).accept(sent.capture());
        pool.shutdown();
        assertEquals("2", sent.getValue());
    }

    @Test
    void passesWithAParameter(@Mock IntSupplier source) {
        when(source.getAsInt()).thenReturn(3);
        assertEquals(3, source.getAsInt());
    }

    @Test
    void failsForAnUnusedStubbing() {
        when(prices.apply("tea")).thenReturn("2");
    }

    @Test
    void failsForOtherArguments() {
        when(prices.apply("tea")).thenReturn("2");
        quoter.quote("coffee");
        quoter.quote("tea");
    }

    @Nested
    @MockitoSettings(strictness = Strictness.LENIENT)
    class Lenient {
        @Test
        void passesWithAnUnusedStubbing() {
            when(prices.apply("tea")).thenReturn("2");
        }
    }
}
