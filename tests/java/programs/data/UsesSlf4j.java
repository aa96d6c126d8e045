import org.slf4j.*;

/** For SLF4J 1.7 and 2. */
public class UsesSlf4j {
    public static void main(String[] args) throws Exception {
        Logger log = LoggerFactory.getILoggerFactory().getLogger("app");
        assert log == LoggerFactory.getLogger("app") && !(log instanceof org.slf4j.spi.LocationAwareLogger);
        assert MDC.getCopyOfContextMap() == null;
        MDC.put("user", "ann");
        var copy = MDC.getCopyOfContextMap();
        Thread other = new Thread(() -> {
            assert MDC.get("user") == null;
            MDC.setContextMap(copy);
            try (var scope = MDC.putCloseable("step", "1")) {
                assert MDC.get("step").equals("1") && MDC.get("user").equals("ann");
            }
            assert MDC.get("step") == null;
        });
        other.start();
        other.join();
        log.info("{} is done", MDC.get("user"));
    }
}
