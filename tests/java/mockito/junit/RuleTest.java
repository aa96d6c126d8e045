import static org.mockito.Mockito.*;

import java.util.function.*;
import org.junit.Rule;
import org.junit.Test;
import org.mockito.*;
import org.mockito.junit.*;
import org.mockito.quality.Strictness;

public class RuleTest {
    @Rule public MockitoRule rule = MockitoJUnit.rule().strictness(Strictness.STRICT_STUBS);
    @Mock Function<String, String> prices;
    @Mock Consumer<String> sink;
    @InjectMocks Quoter quoter;

    @Test
    public void passesInTwoThreads() throws InterruptedException {
        when(prices.apply("tea")).thenReturn("2");
        Thread other = new Thread(() -> quoter.quote("tea"));
        other.start();
        quoter.quote("tea");
        other.join();
        verify(sink, times(2)).accept("2");
    }

    @Test
    public void failsForAnUnusedStubbing() {
        when(prices.apply("tea")).thenReturn("2");
    }
}
