import java.util.logging.*;

/** Two threads that log, or only call a method that does nothing. */
public class Logs {
    static final Logger STANDARD = Logger.getLogger("app.part");
    static int count;

    record Counted() {
        @Override
        public String toString() {
            return "count " + count++;
        }
    }

    static void twice(Runnable body) {
        new Thread(body).start();
        new Thread(body).start();
    }

    static void log() {
        Logger.getLogger("app.other").log(Level.WARNING, "at {0}", System.nanoTime());
        System.getLogger("app").log(System.Logger.Level.ERROR, "{0}", 1);
    }

    /** The other thread's level may come before or after the question. */
    static void levelRace() {
        new Thread(() -> Logger.getLogger("app").setLevel(Level.FINE)).start();
        System.out.print(STANDARD.isLoggable(Level.FINE));
    }

    public static void main(String[] args) {
        switch (args[0]) {
            case "silent" -> twice(() -> {});
            case "logging" -> twice(Logs::log);
            case "supplier" -> twice(() -> STANDARD.info(() -> "count " + count++));
            case "to-string" -> twice(() -> STANDARD.log(Level.INFO, "{0}", new Counted()));
            case "disabled" -> twice(() -> STANDARD.fine(() -> "count " + count++));
            case "level-race" -> levelRace();
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}
