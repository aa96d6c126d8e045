import org.slf4j.*;

public class UsesFluentSlf4j {
    public static void main(String[] args) {
        Logger log = LoggerFactory.getLogger("app");
        log.atDebug().log(() -> { throw new AssertionError(); });
        log.atWarn().addKeyValue("key", 1).addArgument(() -> 2).setCause(new Error("why")).log("got {}");
        log.atLevel(org.slf4j.event.Level.INFO).setMessage("plain").log();
    }
}
