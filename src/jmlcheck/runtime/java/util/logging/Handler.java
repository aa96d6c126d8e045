package java.util.logging;

import java.util.Objects;
import jmlcheck.vm.Refusal;

/** Only ConsoleHandler is supported. Whatever a logger lets through is printed once. */
public abstract class Handler {
    protected Handler() {
        if (getClass() != ConsoleHandler.class) {
            throw Refusal.of("a log handler other than ConsoleHandler");
        }
    }

    public void setLevel(Level level) {
        Objects.requireNonNull(level);
    }

    public void flush() {}

    public void close() {}
}
