import static org.mockito.Mockito.*;

import java.util.function.*;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.mockito.*;
import org.mockito.junit.MockitoJUnitRunner;

@RunWith(MockitoJUnitRunner.class)
public class RunnerTest {
    @Mock Function<String, String> prices;
    @Mock Consumer<String> sink;
    @InjectMocks Quoter quoter;

    @Test
    public void passesInAThread() {
        when(prices.apply("tea")).thenReturn("2");
        new Thread(() -> quoter.quote("tea")).start();
        verify(sink, timeout(2000)).accept("2");
    }

    @Test
    public void failsForAMissingCall() {
        verify(sink).accept("2");
    }
}
