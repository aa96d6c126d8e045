import java.io.*;
import java.util.logging.*;

/** Handlers, filters and formatters of java.util.logging. */
public class LogHandlers {
    static class Showing extends Handler {
        @Override
        public void publish(LogRecord record) {
            if (isLoggable(record)) {
                System.out.println(record.getLevel() + " " + record.getLoggerName() + " " + record.getSourceMethodName() + " "
                        + new SimpleFormatter().formatMessage(record) + " " + record.getThrown());
            }
        }

        @Override
        public void flush() {}

        @Override
        public void close() {
            System.out.println("closed");
        }
    }

    public static void main(String[] args) {
        Logger root = Logger.getLogger("");
        Logger parent = Logger.getLogger("app");
        Logger child = Logger.getLogger("app.far.part");
        System.out.println(root.getHandlers().length + " " + root.getHandlers()[0].getLevel() + " " + (child.getParent() == parent));
        System.out.println(LogManager.getLogManager().getLogger("app.far") + " " + root.getParent());
        root.removeHandler(root.getHandlers()[0]);
        Handler handler = new Showing();
        parent.addHandler(handler);
        child.log(Level.INFO, "{0} and {1}", new Object[] {"a", 1234});
        child.fine("hidden");
        parent.setLevel(Level.ALL);
        child.entering("Type", "method", 1);
        child.setFilter(record -> record.getThrown() != null);
        child.severe("filtered");
        child.log(Level.WARNING, new Error("why"), () -> "supplied");
        child.setUseParentHandlers(false);
        child.log(Level.WARNING, "kept back", new Error());
        parent.log(new LogRecord(Level.CONFIG, "made"));

        var bytes = new ByteArrayOutputStream();
        StreamHandler stream = new StreamHandler(bytes, new Formatter() {
            @Override
            public String format(LogRecord record) {
                return "<" + formatMessage(record) + ">";
            }
        });
        root.addHandler(stream);
        handler.setLevel(Level.OFF);
        parent.info("streamed");
        LogManager.getLogManager().reset();
        System.out.println(bytes + " " + parent.getLevel() + " " + root.getLevel());
    }
}
