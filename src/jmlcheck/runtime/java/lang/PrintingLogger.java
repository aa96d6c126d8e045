package java.lang;

import java.util.ResourceBundle;
import jmlcheck.vm.Log;
import jmlcheck.vm.Refusal;

/** What System.getLogger gives. As on a JVM, it obeys the levels of java.util.logging. */
final class PrintingLogger implements System.Logger_Patch {
    private final Log log;

    PrintingLogger(String name) {
        log = Log.named(name);
    }

    public String getName() {
        return log.name;
    }

    public boolean isLoggable(Level_Patch level) {
        return log.isEnabled(level.getSeverity());
    }

    public void log(Level_Patch level, ResourceBundle bundle, String message, Throwable thrown) {
        if (isLoggable(level, bundle)) {
            Log.print(level.toString(), message, thrown);
        }
    }

    public void log(Level_Patch level, ResourceBundle bundle, String format, Object... parameters) {
        if (isLoggable(level, bundle)) {
            Log.print(level.toString(), Log.format(format, parameters), null);
        }
    }

    private boolean isLoggable(Level_Patch level, ResourceBundle bundle) {
        if (bundle != null) {
            throw Refusal.of("logging with a resource bundle");
        }
        return isLoggable(level);
    }
}
