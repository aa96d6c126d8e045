import org.apache.logging.log4j.*;

public class UsesLog4j2 {
    static final Logger LOG = LogManager.getLogger();

    public static void main(String[] args) {
        assert LOG == LogManager.getLogger(UsesLog4j2.class) && LOG.getName().equals("UsesLog4j2");
        assert LOG.isInfoEnabled() && !LOG.isDebugEnabled() && LogManager.getRootLogger().getLevel() == Level.INFO;
        LOG.traceEntry();
        LOG.debug("{}", () -> { throw new AssertionError(); });
        LOG.info("{} {} {}", 1, 2, 3);
        LOG.warn("{}", () -> "supplied");
        LOG.error(MarkerManager.getMarker("m"), "{}", "failed", new Error("why"));
        LOG.fatal(new StringBuilder("built"));
        LOG.printf(Level.INFO, "%03d", 7);
        LogManager.getFormatterLogger("f").info("%s", "formatted");
        LOG.atInfo().withLocation().log("fluent {}", 1);
        ThreadContext.put("user", "ann");
        try (var scope = CloseableThreadContext.put("user", "bob").push("top")) {
            LOG.info(ThreadContext.get("user") + ThreadContext.peek());
        }
        LOG.info(ThreadContext.getImmutableContext());
        LOG.info("took {}", System.nanoTime() * 0);
    }
}
