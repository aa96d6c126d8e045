package java.util.logging;

/** Has no methods, so that each is refused by name. The real class reads configuration files. */
public class LogManager {
    private LogManager() {}
}
